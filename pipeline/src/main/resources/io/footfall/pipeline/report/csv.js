import { element } from "./dom.js";

/** NULL is an empty field and '' is "". A spreadsheet would run text that starts like a formula. */
function csvField(value) {
  if (typeof value !== "string") {
    return value ?? "";
  }
  const text = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(value) ? `'${value}` : value;
  return `"${text.replaceAll('"', '""')}"`;
}

/** The byte-order mark makes Excel read UTF-8. */
export function downloadCsv(name, rows) {
  const lines = rows.map((row) => `${row.map(csvField).join(",")}\r\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  element("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
