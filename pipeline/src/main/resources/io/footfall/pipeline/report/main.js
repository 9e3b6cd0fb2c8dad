import { discardCharts } from "./chart.js";
import { cubePanels } from "./cube.js";
import { element } from "./dom.js";
import { Section } from "./section.js";
import { toolbar } from "./toolbar.js";
import { userPanels } from "./users.js";
import { View } from "./view.js";
import { visitPanels } from "./visits.js";

const PANELS = { visits: visitPanels, users: userPanels, cube: cubePanels };
const page = JSON.parse(document.getElementById("data").textContent);
const sections = page.sections.map((section) => new Section(section, page.names));

function welcome(section) {
  const job = { visits: "visits", users: "events", cube: `cube ${section?.name}` }[section?.kind];
  return element(
    "section",
    { class: "card welcome" },
    element("h1", {}, "No figures yet"),
    element(
      "p",
      {},
      job
        ? "This job has exported nothing to MySQL so far. Load its days, then write this page again:"
        : "The settings have no job that counts. Add a visits, events or cubes block, and then:",
    ),
    element(
      "pre",
      {},
      `footfall ${job ? `${job} --all` : "run"}\nfootfall report --out dashboard.html`,
    ),
    element(
      "p",
      {},
      "If you expected figures, footfall status shows what is loaded, and footfall check tests the settings.",
    ),
  );
}

function fill(id, ...content) {
  document.getElementById(id).replaceChildren(...content);
}

function render() {
  const view = View.parse(location.hash, sections);
  const { section, period } = view;
  const focused = document.activeElement?.id;
  const tabs = sections.map((each) =>
    element(
      "a",
      {
        id: `tab-${each.id}`,
        href: view.address({ section: each }),
        "aria-current": each === section,
      },
      each.name,
    ),
  );
  discardCharts();
  fill("tabs", ...tabs);
  fill("loaded", section?.loadedAt ? `Data loaded ${section.loadedAt}` : "");
  if (period) {
    fill("main", toolbar(view), element("div", { class: "panels" }, PANELS[section.kind](view)));
  } else {
    fill("main", welcome(section));
  }
  document.title = [period?.name, section?.name, "Footfall"].filter(Boolean).join(" · ");
  document.getElementById(focused)?.focus({ preventScroll: true });
}

fill(
  "footer",
  `Every count is exact. Times are in ${page.timezone}. This page was written ${page.madeAt}.`,
);
addEventListener("hashchange", render);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
render();
