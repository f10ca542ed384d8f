/**
 * A browser's translator swaps each text node for a `<font>`, and Preact goes on updating the node that is gone.
 * So the node is put back, empty. When the page next changes its parent, the page's own text replaces the
 * translation, and the translator starts afresh.
 */

const isFont = (node: Node) => node.nodeName === "FONT";

/** For each translated element, what its emptied text nodes said. */
const emptied = new WeakMap<Node, Map<Text, string>>();

function putBack({ target, removedNodes, nextSibling }: MutationRecord): void {
  for (const node of removedNodes) {
    if (!(node instanceof Text) || node.parentNode) continue;
    emptied.set(target, (emptied.get(target) ?? new Map()).set(node, node.data));
    node.data = "";
    target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
  }
}

function untranslate(parent: Node): void {
  for (const font of [...parent.childNodes].filter(isFont)) font.remove();
  for (const [node, text] of emptied.get(parent) ?? []) node.data = text;
  emptied.delete(parent);
}

export function surviveTranslators(root: Node): void {
  const observer = new MutationObserver((records) => {
    const swapped = new Set(records.filter((it) => [...it.addedNodes].some(isFont)).map((it) => it.target));
    const outdated = new Set<Node>();
    for (const record of records.reverse()) {
      const { target } = record;
      const parent = target instanceof Text ? target.parentNode : target;
      if (swapped.has(target)) putBack(record);
      else if (parent && emptied.has(parent)) {
        emptied.get(parent)?.delete(target as Text);
        outdated.add(parent);
      }
    }
    outdated.forEach(untranslate);
    observer.takeRecords();
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true });
}
