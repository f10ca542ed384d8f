// Bar charts side by side, one row for each server, as SVG.
const [NAMES, PANEL, BAR, ROW, TOP] = [200, 180, 125, 30, 46];

export function plot(names, panels) {
  const [width, height] = [NAMES + PANEL * panels.length, TOP + ROW * names.length + 30];
  const text = (x, y, words, more = "") => `<text x="${x}" y="${y}" ${more}>${words}</text>`;
  const parts = names.map((name, row) => text(NAMES - 14, TOP + ROW * row + 15, name, 'text-anchor="end"'));
  for (const [column, { title, values, labels }] of panels.entries()) {
    const x = NAMES + PANEL * column;
    const largest = Math.max(...values.filter(Boolean));
    parts.push(text(x, TOP - 16, title, 'font-weight="bold"'));
    for (const [row, value] of values.entries()) {
      const [y, length] = [TOP + ROW * row, Math.round((BAR * (value ?? 0)) / largest)];
      const fill = names[row].startsWith("Dicehall") ? "#0f766e" : "#a8b0ba";
      parts.push(`<rect x="${x}" y="${y}" width="${length}" height="21" rx="2" fill="${fill}"/>`);
      parts.push(text(x + length + 6, y + 15, labels[row] || "–"));
    }
  }
  const note = "Shorter is better. Dicehall stores every move; the others keep matches in memory.";
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="#1f2933">
<title>Dicehall beside Colyseus (default transport) and boardgame.io</title>
<rect width="${width}" height="${height}" rx="6" fill="#fff"/>
${parts.join("\n")}
${text(NAMES, height - 12, note, 'fill="#52606d"')}
</svg>
`;
}
