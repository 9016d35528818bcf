// Plays each solution, by showing one of its positions at a time.
import { wire } from "./player.js";

for (const player of document.querySelectorAll(".player")) {
  const stills = [...player.querySelectorAll("g[data-caption]")];
  wire(player, (shown) => {
    stills.forEach((still, place) => {
      still.setAttribute("display", place === shown ? "inline" : "none");
    });
    return stills[shown]?.getAttribute("data-caption") ?? "";
  });
}
