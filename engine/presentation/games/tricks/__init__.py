"""What Briscola and Tressette share on a screen."""
