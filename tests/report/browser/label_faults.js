// Lists the labels of the open page that overlap, are clipped or are too small to read.
(() => {
  const slack = 1, smallest = 8;
  const faults = [];
  const page = document.documentElement;
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");

  const isInside = (a, b) =>
    a.left >= b.left - slack && a.right <= b.right + slack && a.top >= b.top - slack && a.bottom <= b.bottom + slack;

  // What scrolls in a box of its own can touch only what scrolls with it.
  const groups = new Map();
  const add = (element, name, box) => {
    const scroller = element.parentElement?.closest(".scroll");
    if (!groups.has(scroller)) groups.set(scroller, []);
    groups.get(scroller).push({ element, name, box });
  };

  // The nearest thing that should hold the element's text.
  const frameOf = (element) => {
    const shape = element.closest("g.box, g.traffic")?.querySelector("rect");
    if (shape) return shape.getBoundingClientRect();
    for (let frame = element; frame; frame = frame.parentElement) {
      const { overflowX } = getComputedStyle(frame);
      if (overflowX === "visible" && !frame.matches(".card, .finding, td, th, body")) continue;
      const box = frame.getBoundingClientRect();
      return overflowX === "auto" ? new DOMRect(box.x, box.y, frame.scrollWidth, box.height) : box;
    }
  };

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const name = walker.currentNode.data.trim().slice(0, 40), element = walker.currentNode.parentElement;
    if (!name) continue;
    range.selectNodeContents(walker.currentNode);
    for (const line of range.getClientRects()) {
      if (line.width === 0) continue;
      // A line's box has some air above and below its letters.
      const box = new DOMRect(line.x, line.y + 0.1 * line.height, line.width, 0.8 * line.height);
      if (!isInside(box, frameOf(element))) faults.push(`"${name}" is clipped`);
      if (line.height < 1.1 * smallest) faults.push(`"${name}" is too small`);
      add(element, name, box);
    }
  }
  for (const shape of document.querySelectorAll("g.box rect, g.traffic rect, .pie, .bars svg")) {
    const box = shape.getBoundingClientRect();
    if (box.width > 0) add(shape, "a shape", box);
  }

  for (const labels of groups.values()) {
    labels.sort((a, b) => a.box.top - b.box.top);
    labels.forEach((a, i) => {
      for (let j = i + 1; j < labels.length && labels[j].box.top < a.box.bottom - slack; ++j) {
        const b = labels[j];
        if (Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left) <= slack) continue;
        const holds = (shape, label) => shape.element.matches("rect") && shape.element.parentElement.contains(label.element);
        if (!holds(a, b) && !holds(b, a)) faults.push(`"${a.name}" overlaps "${b.name}"`);
      }
    });
  }
  return faults;
})()
