// Runs ahead of each page's own scripts, and notes whatever goes wrong.
window.errors = [];
console.error = (what) => window.errors.push(String(what));
addEventListener("error", (event) => console.error(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => console.error(event.reason));
addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective));
