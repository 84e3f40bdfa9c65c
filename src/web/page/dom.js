// The little that the other modules share of the document.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @param {string} text a sentence for the user, or "" to take the last one away
 * @param {boolean} isBrief so it lies over the picture, which would otherwise shrink and grow again
 */
export function notify(text, isBrief = false) {
  element("notice", HTMLElement).classList.toggle("brief", isBrief);
  element("notice", HTMLElement).textContent = text;
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
