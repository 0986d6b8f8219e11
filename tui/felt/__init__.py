"""The table as a picture: updates, the time and a window in; cells and click targets out."""
