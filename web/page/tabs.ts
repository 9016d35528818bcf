// A row of tabs, each of which shows the element that it controls.
import { byId } from "./dom.ts";

/** Gives a function that selects the tab with some value. `onPick` hears what the user picks. */
export function tabs(id: string, onPick?: (value: string) => void): (value: string) => void {
  const all = [...byId(id).querySelectorAll<HTMLButtonElement>("[role=tab]")];
  const select = (value: string): void => {
    for (const tab of all) {
      const isSelected = tab.value === value;
      Object.assign(tab, { ariaSelected: String(isSelected), tabIndex: isSelected ? 0 : -1 });
      byId(tab.getAttribute("aria-controls") ?? "").hidden = !isSelected;
    }
  };
  all.forEach((tab, place) => {
    tab.onclick = () => (onPick ?? select)(tab.value);
    tab.onkeydown = ({ key }) => {
      const next = { ArrowLeft: all.at(place - 1), ArrowRight: all[(place + 1) % all.length] }[key];
      next?.focus();
      next?.click();
    };
  });
  return select;
}
