// The page's own words. Every sentence about a game comes from the WebAssembly module.

import { all, byId } from "./dom.js";

/** @typedef {readonly [english: string, korean: string]} Wording */

/** @satisfies {Record<string, Wording>} */
const LABELS = {
  cards: ["Cards", "카드"],
  stones: ["Stones", "돌"],
  recurrences: ["Recurrences", "점화식"],
  share: ["Copy link", "링크 복사"],
  copied: ["Copied", "복사했습니다"],
  notCopied: ["Copy the link from the address bar.", "주소 표시줄에서 링크를 복사해 주세요."],
  tooLongToShare: ["This question is too long for a link.", "문제가 너무 길어 링크에 담을 수 없습니다."],
  otherLanguage: ["한국어", "English"],
  dark: ["Dark colours", "어두운 화면"],

  question: ["Question", "문제"],
  solve: ["Solve", "풀이"],
  play: ["Play", "대국"],
  period: ["Period", "주기"],
  calls: ["Calls", "호출 횟수"],
  term: ["Term", "항"],
  guess: ["Guess", "식 찾기"],
  row: ["Cards, from left to right", "카드 (왼쪽부터)"],
  heaps: ["Stones in each heap", "더미마다 돌의 개수"],
  by: ["Rule", "규칙"],
  byTake: ["Take stones", "돌 가져가기"],
  byGame: ["Named game", "이름으로"],
  byOctal: ["Octal game", "8진 게임"],
  take: ["Amounts", "가져갈 개수"],
  game: ["Name", "게임 이름"],
  octal: ["Code", "코드"],
  misere: ["Misère play", "미제르 규칙"],
  grundy: ["Grundy values", "그런디 수"],
  rule: ["Recurrence", "점화식"],
  start: ["Starting terms", "초기 항"],
  index: ["Index", "구할 항 번호"],
  startIndex: ["First index", "첫 항 번호"],
  terms: ["Terms, in order", "수열의 항 (차례대로)"],
  modulus: ["Modulus (optional)", "나누는 수 (선택)"],
  opener: ["First move", "선공"],
  you: ["You", "나"],
  computer: ["Computer", "컴퓨터"],
  level: ["Level", "난이도"],
  perfect: ["Perfect", "완벽"],
  medium: ["Medium", "보통"],
  easy: ["Easy", "쉬움"],
  unfold: ["Show all", "모두 보기"],
  clear: ["Clear", "지우기"],
  examples: ["Examples", "예제"],
  private: [
    "Everything is computed on this device, and nothing is sent anywhere.",
    "모든 계산은 이 기기에서 하며, 아무것도 밖으로 보내지 않습니다.",
  ],

  working: ["Working…", "계산 중…"],
  stop: ["Stop", "중지"],
  stopped: ["Stopped before the answer was found.", "답을 찾기 전에 중지했습니다."],
  retry: ["Try again", "다시 계산"],
  failed: [
    "The solver could not run. It needs free memory and a browser from 2024 or later.",
    "계산을 실행하지 못했습니다. 여유 메모리와 2024년 이후의 브라우저가 필요합니다.",
  ],
  answer: ["Answer", "답"],
  save: ["Save", "저장"],
  saveText: ["Whole answer", "답 전체"],
  savePictures: ["Pictures", "그림"],
  savePage: ["Handout", "유인물"],

  against: ["You against the computer", "컴퓨터와 대국"],
  move: ["Move", "두기"],
  hint: ["Hint", "힌트"],
  undo: ["Undo", "무르기"],
  again: ["New game", "새 게임"],
};

/** @param {Wording} wording */
export function say([english, korean]) {
  return language() === "ko" ? korean : english;
}

/** @param {keyof typeof LABELS} name */
export function label(name) {
  return say(LABELS[name]);
}

export function language() {
  return document.documentElement.lang;
}

export function otherLanguage() {
  return say(["ko", "en"]);
}

/**
 * Relabels the page in Korean for a locale such as `ko-KR`, and otherwise in English.
 * @param {string} locale
 */
export function setLanguage(locale) {
  document.documentElement.lang = /^ko\b/i.test(locale) ? "ko" : "en";
  for (const element of all("[data-label]", HTMLElement)) {
    element.textContent = label(/** @type {keyof typeof LABELS} */ (element.dataset.label));
  }
  Object.assign(byId("language"), { lang: otherLanguage(), textContent: label("otherLanguage") });
}
