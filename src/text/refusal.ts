const ENGLISH = [
  /^(?:sorry\W+)?(?:i have )?no (?:idea|clue)\b/,
  /\b(?:i|we) (?:really |simply |currently )?(?:do not|don't|did not|didn't) (?:know|have (?:\w+ ){0,3}(?:information|access|details|data|context|answer))\b/,
  /\b(?:i|we)(?:'m|'re| am| are| was)? (?:\w+ )?(?:unable|not able|cannot|can't|can not|could not|couldn't|won't be able)(?: to)? (?:\w+ly )?(?:answer|help|assist|provide|find|say|tell|determine|give|confirm|share|locate)\b/,
  /(?:^|[,:] )(?:unable|not able|cannot|can't)(?: to)? (?:answer|determine|find|provide|tell|say)\b/,
  /\bi(?:'m| am) not (?:sure|certain)\b/,
  /\b(?:passages?|contexts?|documents?|sources?|texts?|articles?|excerpts?|information|they)(?: \w+){0,3} (?:do|does|did)(?: not|n't) (?:\w+ly )?(?:provide|contain|mention|specify|say|state|include|give|offer|address|discuss|answer|explain|cover)\b(?<=(?:passage|context|document|source|text|article|excerpt|information)s?\b.*)/,
  /\b(?:no|not enough|insufficient) (?:\w+ ){0,2}(?:information|mention|answer|details?)(?:\W*$| (?:\w+ )?(?:provided|available|given|found|to answer|to determine)\b|.*\b(?:passages?|contexts?|documents?|sources?|text)\b)/,
  /\b(?:not|n't) (?:\w+ly )?(?:mentioned|provided|specified|stated|given|available|found|addressed|discussed|included) in (?:the |any |these )(?:\w+ ){0,2}(?:passages?|contexts?|documents?|sources?|texts?|information)\b/,
  /\b(?:cannot|can't|can not) be (?:answered|determined)\b|\b(?:not possible|impossible) to (?:answer|determine|say)\b/,
  /^(?:n\/a|unknown|no answer|not sure|no comment|not (?:mentioned|specified|provided|stated))\W*$/,
];
const CHINESE_AND_KOREAN =
  /不知道|无法(?:回答|确定|提供|找到)|(?:没有|未)(?:找到|提供|提及|提到)(?:相关|足够|任何)|没有(?:相关|足够)的?信息|모르겠|모릅니다|(?:알|답변할|대답할|찾을|답변드릴) 수 없|정보가 없/;

/** How a program writes that it has no answer. With a full stop, "None." is an answer, unless an explanation was asked for. */
const NO_VALUE = /^(?:None|null|NULL|nan|NaN|undefined)$/;
const ASKS_TO_EXPLAIN = /^\s*(?:how(?! m(?:any|uch)\b)|why|explain|describe|discuss)\b/i;

/** Whether a sentence says that there is no answer to give. */
export function isRefusal(sentence: string, question = ''): boolean {
  if (NO_VALUE.test(ASKS_TO_EXPLAIN.test(question) ? sentence.replace(/\.$/, '') : sentence)) return true;
  const text = sentence.slice(0, 400).toLowerCase().replace(/’/g, "'");
  return ENGLISH.some((pattern) => pattern.test(text)) || CHINESE_AND_KOREAN.test(text);
}
