/** A chance that isn't nothing or certain is never rounded to look so. */
export function percent(p: number, places = 1): string {
  const least = 10 ** -places;
  const rounded = Number((p * 100).toFixed(places));
  if (rounded === 0 && p > 0) return `<${least}%`;
  if (rounded === 100 && p < 1 - 1e-11) return `>${100 - least}%`;
  return `${rounded}%`;
}

export function decimal(value: number, places = 2): string {
  return String(Number(value.toFixed(places))).replace("-", "−");
}
