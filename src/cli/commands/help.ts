import { METRICS } from '../../metrics';
import type { Command } from './flags';

const FILE = `Reading the file:
  --map FIELD=COLUMN    Use this column for a field; COLUMN may be "none". Repeatable.
  --encoding NAME       The text's encoding, if it is not UTF-8
  --sheet NAME          The sheet of a workbook
  --list PATH           The list inside a JSON file, such as results.rows
  --delimiter CHAR      What parts the cells of a CSV file (\\t or "tab" is a tab), or "none"
  --header-row N        The line or row that names the columns; 0 if none does
  --plain               Take the records as they stand, even if they look like a chat log or traces
  --separator TEXT      What parts the passages in one cell (\\n is a line break), or "none"
  --id-separator TEXT   The same for passage ids
  --join-rows yes|no    Whether rows with the same question and answer are one answer's passages
  --skip-bad-rows       Go on without the rows that cannot be read`;

const JUDGE = `The judge:
  --judge NAME|DIR|URL  compact, small, default, large, a folder with an MLC model, or its address on the hub.
                        With --judge-url, the server's name for its model.
  --judge-library URL   The WebGPU library of a model given by address, if WebLLM lists none
  --judge-url URL       An OpenAI-compatible server of your own. Your text is sent to it.
                        A key is read from CHAMBERS_JUDGE_KEY.
  --judge-concurrency N The most requests in flight to that server (8)
  --judge-timeout N     Stop when that server has been silent for this many seconds (120). Refusals are retried.
  --judge-format NAME   chat (default) or prometheus`;

const ASSISTANT = `Your assistant:
  --assistant-url URL   Where it answers. The questions are sent there. A key is read from CHAMBERS_ASSISTANT_KEY.
  --assistant-model M   The model's name, if the server wants one
  --assistant-api FILE  For an API other than OpenAI's chat. URL is then posted to as it is. The file is like
                        {"body": {"q": "{{question}}"}, "answer": "data.text", "contexts": "data.sources"}
  --concurrency N       The most requests in flight (4)
  --timeout N           Seconds for each attempt (120)
  --retries N           Further attempts after a time-out, a 429 or a server's error (3)`;

const BUILD = `  --strict              Against a baseline, exit with 1 if any row newly fails, or is new and fails, not only beyond chance
  --unpaired            Compare the rates of different rows, such as two days' logs. Exits with 1 if worse beyond chance.
  --allow-mismatch      Judge by what the runs share, where rows, metrics or models do not match
  --junit FILE          Also write JUnit XML
  --summary FILE        Also write a short summary in Markdown, for a pull request
  --no-text             Leave the rows' text out of reports, summaries and JUnit XML
  --no-mask             Leave personal data in them, and in the log. Keys are blotted out all the same.`;

const ids = (quick: boolean): string =>
  METRICS.filter(({ uses }) => 'quick' in uses === quick)
    .map(({ id }) => id)
    .join(', ')
    .replace(/(.{1,92})(?: |$)/g, '  $1\n')
    .trimEnd();

export const OVERVIEW = `Chambers evaluates RAG and LLM answers on this machine.

  chambers [serve]       Serve the app on localhost
  chambers inspect FILE  Show how a file is read
  chambers ask FILE      Put a file's questions to your assistant
  chambers eval FILE     Score a file, several, or a folder
  chambers test FILE     Ask a test set's questions, score the answers, and compare with the last run
  chambers compare A B   Set a new run's bundle against an old one's
  chambers fit FILE      Teach the checker from your labels
  chambers models        List, pull, verify or delete models
  chambers pack DIR      Write a folder that runs with Node alone

Examples:
  chambers eval answers.csv --documents help-centre
  chambers eval answers.csv --metrics grounded,answer_relevance --min grounded=0.7
  chambers eval --help

Exit codes: 0 done, 1 a gate failed, 2 bad input or usage, 3 some cells failed.`;

export const HELP: Record<Command, string> = {
  serve: `chambers serve [options]

Serves the app on localhost. The browser keeps data by address, so keep to one port.

  --port N              The port (4747)
  --models DIR          Where models are kept

${JUDGE}

${ASSISTANT}

Example:
  chambers serve --judge-url http://127.0.0.1:8080/v1`,
  inspect: `chambers inspect FILE [options]

Prints a JSON line for each row: its id, the fields that were found, and the other columns.

${FILE}

Example:
  chambers inspect results.xlsx --map answer="Bot reply"`,
  ask: `chambers ask FILE --assistant-url URL [options]

Prints each row as a JSON line, in order, with the assistant's answer and its latency in seconds, ready for eval.
A row whose request failed has an error in place of an answer, and the exit code is 3.

  --repeat N            Ask each question N times, so that eval gives it a pass rate
  --resume FILE         Keep the answers in this earlier output, and ask only the rest

${ASSISTANT}

${FILE}

Example:
  chambers ask questions.csv --assistant-url http://127.0.0.1:8000/v1 > answers.jsonl`,
  test: `chambers test FILE --assistant-url URL [options]

Asks the questions of a test set, or of any table, scores the answers, and compares them with the last run. It takes
the options of ask and eval, and prints and exits as eval does. A run that passes is kept as the last one.

  --last FILE           Where the last run is kept. For support.json it is support.last.chambers, beside it.
  --accept              Keep this run as the last one even if a gate fails
  --baseline BUNDLE     Compare with this run instead

${ASSISTANT}

Example:
  chambers test support.json --assistant-url http://127.0.0.1:8000/v1 --strict --summary summary.md`,
  compare: `chambers compare OLD NEW [options]

Says whether to ship the new version: how many questions were fixed and broken, and which. Prints a JSON line for each
metric: the paired difference, its interval and the rows that newly fail; with --unpaired, a line for each rate.
Exits with 1 on a regression beyond chance, on a lost answer, or if the runs do not match.

  --report FILE         Also write the comparison as a report: .html or .md
${BUILD}

Examples:
  chambers compare live.chambers new.chambers --summary summary.md
  chambers compare monday.chambers tuesday.chambers --unpaired`,
  fit: `chambers fit FILE --labels COLUMN --out PROFILE [options]

Fits a small head over the checker's scores, and writes it as a profile for eval --profile. Where the gain could be
chance, the profile keeps the shipped behaviour. FILE may be a bundle, whose reviews are then the labels.

  --labels COLUMN       In it, 1, true, yes or pass is a good answer, and 0, false, no or fail a bad one
  --metric NAME         grounded (default) or answer_match
  --cost NAME           Which error costs more: equal (default), misses or false-alarms
  --checker, --embedder, --models, --cache, --no-cache   As for eval

${FILE}

Example:
  chambers fit reviewed.csv --labels ok --out profile.json`,
  eval: `chambers eval FILE|FOLDER... [options]

Prints a JSON line for each row, in order: {id, verdict, cause, flagged_by, scores}. Progress and a summary go to
standard error. The verdict is passed, flagged or unchecked. The cause is generation, retrieval, documents, tool or unknown.

  --metrics A,B         The metrics; see below. With none, and no rule, rubric or plugin, those that the app ticks.
  --documents DIR       What the assistant searches, to tell a miss of the search from a gap in it. Repeatable.
  --sample N            Score whole conversations, drawn by lot, until they hold N rows
  --seed N              Draw another sample (1)
  --assistant NAME      Gather the run under this name, by which the app follows it over time
  --mode quick|judge    Small encoders on the CPU (default), or a language model
  --checker NAME        fast, standard or multilingual. By default the rows' language decides.
  --embedder NAME       all-MiniLM-L6-v2 (default) or multilingual
  --project FILE        Metrics, rules, thresholds and gates in one file, as the app exports it
  --rules FILE          Also check these rules, each as the metric rule_ID. Repeatable.
  --plugin FILE         Also score by the metrics that this JavaScript module exports. Repeatable.
  --profile FILE        Score by what chambers fit learned
  --labels COLUMN       Also say how each metric agrees with this column of labels
  --rubric FILE         Also grade by this rubric. Repeatable.
  --set METRIC.OPTION=N A threshold or weight, such as grounded.threshold=0.6. Repeatable.
  --second-opinion      In quick mode, let the judge decide the claims that are in doubt
  --feedback-first      Have the judge write rubric feedback before it grades
  --judge-prompts FILE  For the Prometheus format: JSON with a "system" or "pairwise" prompt of your own
  --reword-question     Score answer_relevance by rewording the question
  --allow-failed-judge  Score even with a judge that fails its check. No gate passes on such a run.
  --min METRIC=N        Exit with 1 if the mean is lower. A row with no answer counts as the worst. Repeatable.
  --max METRIC=N        The same, if it is higher
  --max-flagged METRIC=N  The same, if more rows are flagged. N is a count, or a percentage such as 5%.
  --min-coverage N%     The share of the rows that each of those gates needs answered and scored (50%)
  --baseline BUNDLE     Also compare with this earlier run, as chambers compare does
  --out FILE            Also write a table: .csv, .xlsx, .jsonl or .json
  --bundle FILE         Also write a bundle that the app opens
  --report FILE         Also write a report: .html or .md
${BUILD}
  --mask                Blot out personal data on standard output too
  --models DIR          Take models from this folder, and download nothing
  --cache DIR           Where model calls are kept, so that an interrupted run resumes
  --no-cache            Keep none

${FILE}

${JUDGE}

Metrics in both modes:
${ids(true)}
With a judge only:
${ids(false)}

Examples:
  chambers eval answers.csv --metrics grounded --min grounded=0.7 --out scores.xlsx
  chambers eval answers.jsonl --metrics faithfulness,rubric_logic --mode judge --judge small`,
  models: `chambers models [list|pull|verify|delete] [NAME...] [options]

NAME is a model's id, "quick" for the checker and embedder that English needs, "multilingual" for those of other
languages, a checker (fast, standard), a judge's size (compact, small, default, large), or an MLC model's address on the hub.
Downloads honour HTTPS_PROXY, HF_ENDPOINT and HF_TOKEN.

  --to DIR, --models DIR  The folder of models
  --judge-library URL     The WebGPU library of a model given by address

Example:
  chambers models pull quick small --to /media/stick/models`,
  pack: `chambers pack DIR [options]

Writes the app, its server and the chosen models into DIR. Run it with: node DIR/start.js

  --with NAME,NAME      The models, named as for "chambers models" (quick)
  --models DIR          Where to look for them before downloading

Example:
  chambers pack /media/stick/chambers --with quick,small`,
};
