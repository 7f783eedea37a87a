// New rows are about to go on top of the feed. What they did ends some of the offers on older rows.
document.addEventListener("htmx:oobBeforeSwap", ({ detail: { target, fragment } }) => {
  if (target.id !== "feed") return;
  const deeds = fragment.dataset.deeds.split(" ");
  for (const offer of target.querySelectorAll("[data-until]")) {
    if (offer.dataset.until.split(" ").some((deed) => deeds.includes(deed))) offer.remove();
  }
  for (const row of target.querySelectorAll(".fresh")) row.classList.remove("fresh");
});
