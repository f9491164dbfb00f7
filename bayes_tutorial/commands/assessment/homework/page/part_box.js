// The box for a number or a choice, with how the number was read.
const PAUSE_BEFORE_READING = 350;

class PartBox {
  constructor(part, place, exercise, work) {
    Object.assign(this, { part, place, work, path: [exercise, "parts", part.name] });
    this.root = fromTemplate("part");
    this.isChoice = part.options.length > 0;
    find(this.isChoice ? "input" : "select", this.root).remove();
    const [label, id] = [find("label", this.root), `part-${place.number}-${place.part}`];
    label.htmlFor = id;
    label.innerHTML = `(${place.part}) ${part.label}`;
    this.reading = Object.assign(find(".reading", this.root), { id: `${id}-reading` });
    this.box = Object.assign(find("input, select", this.root), { id, name: part.name });
    this.box.append(...part.options.map((option) => new Option(option, option)));
    this.box.setAttribute("aria-describedby", this.reading.id);
    this.box.addEventListener("input", () => work.set(this.path, this.box.value));
  }

  get text() {
    return this.work.get(this.path) ?? "";
  }

  show() {
    const text = this.text;
    fill(this.box, text);
    if (this.isChoice || text === this.shown) return;
    this.shown = text;
    clearTimeout(this.timer);
    // A half-typed number, or an input method's half-made word, is no mistake yet.
    this.showReading({ sentence: "" });
    if (!isBlank(text)) this.timer = setTimeout(() => this.read(text), PAUSE_BEFORE_READING);
  }

  async read(text) {
    this.showReading({ sentence: say("reading") });
    const tooLong = lengthProblem(text, limits.part);
    const reading = tooLong ? { readable: false, sentence: tooLong } : await reader.read(text);
    if (text === this.text) this.showReading(reading);
  }

  showReading({ readable, sentence }) {
    tell(this.reading, sentence, readable === false);
    this.box.setAttribute("aria-invalid", readable === false);
  }

  get isTooLong() {
    return this.text.length > limits.part;
  }

  async problem() {
    if (isBlank(this.text)) return "blankPart";
    if (this.isChoice || this.isTooLong) return;
    const { readable } = await reader.read(this.text);
    if (!readable) return readable === false ? "unreadablePart" : "uncheckedPart";
  }
}
