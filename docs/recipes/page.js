import { explain, skillCheck } from "./nexus/index.js";
import { odds } from "./nexus/odds.js";

const form = document.querySelector("form");
const { dc, chance } = form.elements;
const climb = () => ({ actor: { ranks: { Athletics: "Focused" } }, skill: "Athletics", dc: dc.valueAsNumber });

function showChance() {
  if (!form.checkValidity()) return chance.replaceChildren();
  const success = odds("skillCheck", climb()).values.find(({ value }) => value === "Success");
  chance.value = `${Math.round((success?.p ?? 0) * 100)}% to succeed`;
}

form.addEventListener("input", showChance);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector("pre").textContent = explain(skillCheck(climb())).text;
});
showChance();
