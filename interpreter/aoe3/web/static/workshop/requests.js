// Requests to the workshop. All carry the token that came with the address which `aoe3 serve` has opened.

import * as api from "../api.js";
import { language } from "../words.js";

const given = new URLSearchParams(location.search).get("token");
if (given) {
  // Kept for all tabs, so that one which was open before the server started again works on.
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname + location.hash);
}

const signed = (query) => ({ ...query, token: localStorage.getItem("token") });

export const hasToken = () => localStorage.getItem("token") !== null;
export const get = (path, query) => api.get(`workshop/${path}`, signed(query));
export const getFile = (path, query) => api.getFile(`workshop/${path}`, signed(query));
export const post = (path, body, query) => api.post(`workshop/${path}`, body, signed(query));
export const postFile = (path, file, query) => api.postFile(`workshop/${path}`, file, signed(query));

/** For a frame or a link, which fetches by itself. */
export const addressOf = (path, query) =>
  `api/workshop/${path}?${new URLSearchParams(signed({ language: language(), ...query }))}`;
