// Not a module, and nothing newer than ES5: it is for browsers that cannot run the rest.
// A television is seldom updated, and has no controls to lay out, so less is asked of it.
if (
  !(
    "CSS" in window &&
    "ResizeObserver" in window &&
    (document.body.getAttribute("data-target") === "television" ||
      CSS.supports("aspect-ratio", "1"))
  )
) {
  document.body.setAttribute("data-room", "too-old");
}
