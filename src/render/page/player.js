// The controls of something that is played one step at a time.

/**
 * @param {Element} player
 * @param {(step: number) => string} draw Shows a step, and gives its caption.
 */
export function wire(player, draw) {
  const button = player.querySelector("button");
  const slider = player.querySelector("input");
  const speed = player.querySelector("select");
  const caption = player.querySelector("output");
  if (!button || !slider || !speed || !caption) return;
  const last = Number(slider.max);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const pause = () => {
    clearTimeout(timer);
    timer = undefined;
    button.textContent = "Play";
  };
  const advance = () => {
    slider.valueAsNumber = (slider.valueAsNumber + 1) % (last + 1);
    caption.textContent = draw(slider.valueAsNumber);
    if (slider.valueAsNumber < last) timer = setTimeout(advance, Number(speed.value));
    else pause();
  };
  slider.addEventListener("input", () => {
    pause();
    caption.textContent = draw(slider.valueAsNumber);
  });
  button.addEventListener("click", () => {
    if (timer !== undefined) {
      pause();
      return;
    }
    button.textContent = "Pause";
    advance();
  });
}
