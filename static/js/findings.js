/** Opens the finding that the address names, and draws a finding's charts when it is opened. */

for (const finding of document.querySelectorAll("details.finding")) {
  const draw = async () => {
    const { Chart } = await import("./shared/ui/chart.js");
    for (const holder of finding.querySelectorAll("div")) {
      if (holder.dataset.chart) new Chart(holder).draw(JSON.parse(holder.dataset.chart));
    }
  };
  if (finding.matches("[open]")) draw();
  else finding.addEventListener("toggle", draw, { once: true });
}

const openNamed = () => document.querySelector(":target > .finding")?.setAttribute("open", "");
addEventListener("load", openNamed);
addEventListener("hashchange", openNamed);
