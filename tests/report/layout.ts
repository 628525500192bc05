/** Runs in the page: each word that is broken over two lines, is cut off, or overprints another. */
export function layoutFaults() {
  // The raw tables and the config scroll sideways, by design.
  for (const part of document.querySelectorAll("details:not(:has(.data, pre))")) part.open = true;
  const faults = [];
  const words = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest("svg") || !node.parentElement.checkVisibility()) continue;
    const frame = (node.parentElement.closest(".scroll, .chart, .cards li") ?? document.body).getBoundingClientRect();
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = document.createRange();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const box = range.getBoundingClientRect();
      if (range.getClientRects().length > 1) faults.push(`${word} is broken`);
      else words.push({ word, box });
      if (box.left < frame.left - 1 || box.right > frame.right + 1) faults.push(`${word} is cut off`);
    }
  }

  words.sort((a, b) => a.box.top - b.box.top);
  for (const [i, { word, box }] of words.entries()) {
    // The boxes of lines that are set close overlap a little, though their letters don't.
    for (let j = i + 1; words[j]?.box.top < box.bottom - 4; j++) {
      const other = words[j].box;
      if (Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1)
        faults.push(`${word} overprints ${words[j].word}`);
    }
  }

  for (const group of document.querySelectorAll(".chart :is(.rows, .ticks, thead, tbody, .keys)")) {
    const labels = [...group.querySelectorAll(".label, :scope > span")].map((label) => label.textContent);
    if (new Set(labels).size < labels.length) faults.push(`labels repeat: ${labels}`);
  }
  return [...new Set(faults)];
}
