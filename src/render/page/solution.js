// Plays each solution, by showing one of its positions at a time.

const MOVE_MS = 450;

/** @param {Element} player */
function wire(player) {
  const stills = [...player.querySelectorAll("g[data-caption]")];
  const button = player.querySelector("button");
  const slider = player.querySelector("input");
  const caption = player.querySelector("output");
  if (!button || !slider || !caption) return;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  const pause = () => {
    clearInterval(timer);
    timer = undefined;
    button.textContent = "Play";
  };
  /** @param {number} shown */
  const show = (shown) => {
    stills.forEach((still, place) => {
      still.setAttribute("display", place === shown ? "inline" : "none");
    });
    slider.valueAsNumber = shown;
    caption.textContent = stills[shown]?.getAttribute("data-caption") ?? "";
    if (shown >= stills.length - 1) pause();
  };
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  button.addEventListener("click", () => {
    if (timer !== undefined) {
      pause();
      return;
    }
    button.textContent = "Pause";
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
    }, MOVE_MS);
    show((slider.valueAsNumber + 1) % stills.length);
  });
}

document.querySelectorAll(".player").forEach(wire);
