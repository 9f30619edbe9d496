import { byId } from "./dom.js";
import { pause, startLearning } from "./learn.js";
import { startPlaying } from "./play.js";

const SECTIONS = ["play", "learn"];
let learning = null;

function open(section) {
  for (const it of SECTIONS) {
    byId(it).hidden = it !== section;
    byId(`${it}-tab`).ariaPressed = it === section;
  }
  if (section === "learn") learning ??= startLearning();
  else pause();
}

for (const section of SECTIONS) byId(`${section}-tab`).onclick = () => open(section);
startPlaying();
