// Taking in news, on the GM's screen and the players' pages alike.
(() => {
  "use strict";
  let isPressing = false;

  for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(type, ({ target }) => (isPressing = type === "pointerdown" && Boolean(target.closest("a, button"))));
  }

  // Moving or replacing a link under a finger would lose the tap. The next pulse brings the same news.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (isPressing && detail.requestConfig?.elt?.id === "pulse") detail.shouldSwap = false;
  });

  // New rows are about to go on top of the feed. What they did ends some of the offers on older rows.
  document.addEventListener("htmx:oobBeforeSwap", ({ detail: { target, fragment } }) => {
    if (target.id !== "feed") return;
    const deeds = fragment.dataset.deeds.split(" ");
    for (const offer of target.querySelectorAll("[data-until]")) {
      if (offer.dataset.until.split(" ").some((deed) => deeds.includes(deed))) offer.remove();
    }
    for (const row of target.querySelectorAll(".fresh")) row.classList.remove("fresh");
  });
})();
