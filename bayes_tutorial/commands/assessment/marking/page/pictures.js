// Let the marker turn and enlarge photos, and the pages of a PDF.

import { button, byId, element } from "./elements.js";
import { words } from "./words.js";

const ZOOMS = [1, 1.6, 2.5, 4];
let viewers = [];

class Viewer {
  #turns = 0;
  #zoom = 0;

  constructor(holder) {
    this.image = holder.querySelector("img");
    this.frame = element("span", { className: "frame" }, this.image);
    this.frame.onclick = () => this.cycleZoom();
    this.viewport = element("span", { className: "viewport", tabIndex: 0 }, this.frame);
    const tools = [
      button(() => this.rotate(), words.rotate),
      button(() => this.#zoomTo(this.#zoom + 1), words.zoomIn),
      button(() => this.#zoomTo(this.#zoom - 1), words.zoomOut),
    ];
    holder.replaceChildren(element("span", { className: "buttons" }, ...tools), this.viewport);
    this.image.onload = () => this.#draw();
    this.image.onerror = () => holder.replaceChildren(words.brokenPicture);
  }

  rotate() {
    this.#turns = (this.#turns + 1) % 4;
    this.#draw();
  }

  cycleZoom() {
    this.#zoomTo((this.#zoom + 1) % ZOOMS.length);
  }

  #zoomTo(level) {
    this.#zoom = Math.min(Math.max(level, 0), ZOOMS.length - 1);
    this.#draw();
  }

  /** Rotating takes no room of its own, so the frame is given the turned picture's shape. */
  #draw() {
    const { naturalWidth, naturalHeight } = this.image;
    const sides = [naturalWidth, naturalHeight];
    const [width, height] = this.#turns % 2 ? sides.reverse() : sides;
    this.frame.style.width = `calc(min(100%, ${width}px) * ${ZOOMS[this.#zoom]})`;
    this.frame.style.aspectRatio = `${width} / ${height}`;
    this.viewport.style.maxHeight = this.#zoom ? "80vh" : "";
    this.image.style.width = `${(100 * naturalWidth) / width}%`;
    this.image.style.rotate = `${90 * this.#turns}deg`;
  }
}

export function addViewers(work) {
  viewers = [...work.querySelectorAll(".picture")].map((holder) => new Viewer(holder));
}

/** The picture that takes up most of the screen. */
export function viewerInView() {
  const pane = byId("reading").getBoundingClientRect();
  const seen = (viewer) => {
    const { top, bottom } = viewer.viewport.getBoundingClientRect();
    return Math.min(bottom, pane.bottom) - Math.max(top, pane.top);
  };
  return viewers.toSorted((a, b) => seen(b) - seen(a))[0];
}
