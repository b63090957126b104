"""Scores rows by Ragas's faithfulness against an OpenAI-compatible server, and prints how many got no score.

Usage: ragas_scores.py URL ROWS.json
"""

import asyncio
import json
import math
import os
import sys
from pathlib import Path

os.environ["RAGAS_DO_NOT_TRACK"] = "true"

from openai import AsyncOpenAI
from ragas.llms import llm_factory
from ragas.metrics.collections import Faithfulness


async def main(url: str, path: str) -> None:
    metric = Faithfulness(llm=llm_factory("judge", client=AsyncOpenAI(base_url=url, api_key="none", timeout=3600)))
    failed = 0
    for row in json.loads(Path(path).read_text(encoding="utf-8")):
        try:
            score = await metric.ascore(row["question"], row["answer"], row["contexts"])
            failed += math.isnan(score.value)
        except Exception as error:
            print(type(error).__name__, file=sys.stderr)
            failed += 1
    print(failed)


asyncio.run(main(*sys.argv[1:]))
