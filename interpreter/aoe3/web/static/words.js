// The page's own words. Code says them in English, and the server has their translations.

/** For each language, the translations by their English. All come at once, so that switching needs no request. */
const CATALOGUES = await (await fetch("api/catalogues")).json();
const LANGUAGES = Object.keys(CATALOGUES);

export function language() {
  const wanted = localStorage.getItem("language") ?? navigator.language.slice(0, 2);
  return LANGUAGES.includes(wanted) ? wanted : LANGUAGES[0];
}

export function switchLanguage() {
  localStorage.setItem(
    "language",
    LANGUAGES.find((other) => other !== language()),
  );
}

/** The message in the reader's language, with the values put into its `{braces}`. */
export function say(message, values = {}) {
  return (CATALOGUES[language()][message] ?? message).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const listed = (names) => new Intl.ListFormat(language()).format(names);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
