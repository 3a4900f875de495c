// Figures and elements, as a run's page shows them.

const language = document.documentElement.lang;
const digits = (count) => ({ minimumFractionDigits: count, maximumFractionDigits: count });

export const number = (value) => value.toLocaleString(language);
export const fill = (words, values) => interpolate(words, values, true);

export function dollars(amount) {
  if (amount === null) return gettext("unknown");
  // As the server writes it, in every language.
  return `$${amount.toLocaleString("en-GB", digits(amount > 0 && amount < 0.1 ? 4 : 2))}`;
}

export function duration(seconds) {
  if (seconds < 60) return fill(gettext("%(seconds)s s"), { seconds: seconds < 10 ? seconds.toLocaleString(language, digits(1)) : Math.floor(seconds) });
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours) return fill(gettext("%(hours)s h %(minutes)s min"), { hours, minutes: minutes % 60 });
  return fill(gettext("%(minutes)s min %(seconds)s s"), { minutes, seconds: Math.floor(seconds % 60) });
}

// A child that is a string becomes text, never markup.
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}
