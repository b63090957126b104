// Column names in other widely used languages. A name is a noun, alone or with a word before or after it that says whose.
const QUESTION = `pregunta preguntas consulta pergunta perguntas questao frage fragen anfrage domanda domande vraag vragen pytanie
  soru pertanyaan soalan cauhoi fraga sporsmal вопрос запрос питання 質問 问句 提问 سؤال السؤال प्रश्न सवाल প্রশ্ন คำถาม`;
const ANSWER = `respuesta respuestas resposta respostas reponse reponses antwort antworten risposta risposte antwoord odpowiedz
  cevap cevabi yanit yaniti jawaban jawapan cautraloi traloi svar ответ відповідь 回答 答案 回复 応答 답변 응답 جواب الجواب إجابة الإجابة
  उत्तर जवाब উত্তর คำตอบ`;
const PASSAGES = `contexto contextos contexte contextes kontext kontexte contesto contesti kontekst konteks baglam ngucanh fuentes
  fontes quellen fonti bronnen zrodla kaynaklar sumber pasajes fragmentos trechos extraits textstellen documentos dokumente
  контекст источники コンテキスト 文脈 检索结果 检索内容 컨텍스트 سياق السياق संदर्भ บริบท`;
const REFERENCE =
  'referencia referenz musterantwort musterlosung riferimento referentie acuan эталон 正解 模範解答 dapan';
const EXPECTED = `esperada correcta correta certa dereferencia ideal attendue correcte dereference erwartete richtige korrekte referenz
  soll attesa corretta verwacht verwachte juiste oczekiwana poprawna beklenen dogru benar yangbenar diharapkan yangdiharapkan
  referensi dung mongdoi ожидаемый правильный эталонный 期望 预期 正确 参考 期待 期待される 模範 기대 예상 모범 الصحيحة المتوقعة सही अपेक्षित`;
/** A column is often named by the adjective alone, as "Expected" is in English. */
const EXPECTED_ALONE = `attendu attendue esperado esperada erwartet soll atteso attesa verwacht oczekiwana oczekiwane beklenen diharapkan
  forvantat forventet ожидаемый ожидаемое ожидается 期望 预期 期待値 기대값 المتوقع अपेक्षित`;
const ACTUAL = `recibida generada obtenida real delbot delmodelo delsistema delasistente recebida gerada obtida domodelo dobot dosistema
  generee obtenue dumodele dubot dusysteme generierte tatsachliche erhaltene ist generata delmodello gegenereerd modelu sistem
  model modell system bot chatbot ia ki ai llm rag модели бота системы 模型 系统 实际 生成 モデル 실제 모델 생성 النموذج`;

const listOf = (words: string): string[] => words.split(/\s+/);
const whose = (words: string): string =>
  listOf(ANSWER)
    .flatMap((noun) => listOf(words).flatMap((word) => [noun + word, word + noun]))
    .join(' ');

/** For each field: names that surely mean it, then names that do when no surer one is there. */
export const NAMES_ABROAD: Partial<Record<string, [sure: string, likely: string]>> = {
  question: ['', QUESTION],
  answer: [whose(ACTUAL), ANSWER],
  contexts: ['', PASSAGES],
  reference: [whose(EXPECTED), `${REFERENCE} ${EXPECTED_ALONE}`],
};
