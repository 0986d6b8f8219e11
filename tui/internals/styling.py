"""The palette as a Textual theme, and a stylesheet whose parsing all apps share."""

from array import array
from typing import Any, NamedTuple

from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.styles import RulesMap
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.theme import Theme

from tui.art.palette import Colour

_ROLES = {
    "text": Colour.CREAM,
    "text-muted": Colour.MUTED,
    "text-disabled": Colour.MUTED,
    "border": Colour.GOLD,
    "border-blurred": Colour.WOOD,
    "scrollbar": Colour.WOOD,
    "scrollbar-background": Colour.NIGHT,
    # Gold paper is what stays visible, as reverse video, on a terminal with no colour.
    "block-cursor-background": Colour.GOLD,
    "block-cursor-foreground": Colour.BLACK,
    "input-cursor-background": Colour.GOLD,
    "input-cursor-foreground": Colour.BLACK,
    "input-selection-background": Colour.GOLD,
    "input-selection-foreground": Colour.BLACK,
}

THEME = Theme(
    name="tavolata",
    primary=Colour.GOLD.rgb,
    secondary=Colour.FELT.rgb,
    accent=Colour.GOLD.rgb,
    warning=Colour.GOLD.rgb,
    error=Colour.ROSE.rgb,
    success=Colour.GREEN.rgb,
    foreground=Colour.CREAM.rgb,
    background=Colour.NIGHT.rgb,
    surface=Colour.PANEL.rgb,
    panel=Colour.PANEL.rgb,
    variables={colour.name.lower().replace("_", "-"): colour.rgb for colour in Colour}
    | {role: colour.rgb for role, colour in _ROLES.items()},
)
VARIABLES = THEME.to_color_system().generate() | THEME.variables

_PARSED: LRUCache[tuple[object, ...], list[RuleSet]] = LRUCache(512)


class _Styled(NamedTuple):
    rules: RulesMap
    has_hover_style: bool
    source: list[RuleSet]
    """Kept alive, because the key holds their ids."""


_STYLED: LRUCache[tuple[object, ...], _Styled] = LRUCache(2048)


class SharedStylesheet(Stylesheet):
    """Every app has the same variables, so CSS that one has parsed serves them all."""

    def __init__(self) -> None:
        super().__init__(variables=VARIABLES)
        self._parse_cache = _PARSED

    def set_variables(self, variables: dict[str, str]) -> None:
        """The variables never change, and Textual would empty the shared cache here."""

    def reparse(self) -> None:
        """Textual would parse everything again, in a stylesheet with no cache."""
        self.parse()

    def apply(
        self, node: DOMNode, *, animate: bool = False, cache: dict[Any, RulesMap] | None = None
    ) -> None:
        """Which rules match a node is worked out once for all apps, where that is safe."""
        key = (array("Q", map(id, self.rules)).tobytes(), *map(_selectable, node.css_path_nodes))
        if styled := _STYLED.get(key):
            # Textual sets every rule again, one slow property at a time, even if none changed.
            if vars(node).get("_shared_style") is not styled:
                vars(node).update(_shared_style=styled, _has_hover_style=styled.has_hover_style)
                self.replace_rules(node, styled.rules)
            node.notify_style_update()
            self._process_component_classes(node)
            return
        vars(node).pop("_shared_style", None)
        found: dict[Any, RulesMap] = {}
        super().apply(node, cache=found)
        if found:  # Textual caches nothing that depends on a node's siblings or children.
            _STYLED[key] = _Styled(found.popitem()[1], node._has_hover_style, self.rules)


def _selectable(node: DOMNode) -> tuple[object, ...]:
    """All that a selector can ask about one node."""
    return node._css_type_names, node.id, node.classes, node._pseudo_classes_cache_key
