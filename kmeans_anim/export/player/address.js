// The address keeps our place, for a reload, a link and the browser's Back.
// "#12" is slide 12, and "#12+3" is three steps on from there.

// In a notebook or a deck, the address and the history belong to the page around this one.
const isEmbedded = parent !== window;
let stepInAddress = stepOfAddress() ?? story.opening;

function addressOf(target) {
  const slide = steps[target].slide;
  const offset = target - story.slideSteps[slide];
  if (offset === 0) return `#${slide}`;
  return offset > 0 ? `#${slide}+${offset}` : `#${slide}${offset}`;
}

// Null if the address names no step.
function stepOfAddress() {
  const match = location.hash.match(/^#(\d+)([+-]\d+)?$/);
  if (!match) return null;
  const target = story.slideSteps[Number(match[1])] + Number(match[2] ?? 0);
  return steps[target] ? target : null;
}

function keepInAddress(target, { isNewEntry = false } = {}) {
  if (isEmbedded || target === stepInAddress) return;
  try {
    if (isNewEntry) history.pushState(null, "", addressOf(target));
    else history.replaceState(null, "", addressOf(target));
    stepInAddress = target;
  } catch {
    // Browsers refuse very frequent changes. The next step tries again.
  }
}

// The browser's Back undoes a jump, though not each single step.
function jumpTo(target) {
  keepInAddress(target, { isNewEntry: true });
  restAt(target);
  scrollTo(0, 0);
}

addEventListener("hashchange", () => {
  stepInAddress = stepOfAddress() ?? story.opening;
  restAt(stepInAddress);
});
