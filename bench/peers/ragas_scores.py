"""Scores rows with Ragas against an OpenAI-compatible server.

Usage: ragas_scores.py URL ROWS.json COUNT, for the first COUNT of faithfulness, answer relevance and context precision.
"""

import asyncio
import json
import os
import sys
from pathlib import Path

os.environ["RAGAS_DO_NOT_TRACK"] = "true"

from openai import AsyncOpenAI
from ragas.embeddings import OpenAIEmbeddings
from ragas.llms import llm_factory
from ragas.metrics.collections import AnswerRelevancy, ContextPrecisionWithoutReference, Faithfulness


async def main(url: str, path: str, count: str) -> None:
    client = AsyncOpenAI(base_url=url, api_key="none", timeout=3600)
    llm = llm_factory("judge", client=client)
    for row in json.loads(Path(path).read_text(encoding="utf-8")):
        asked = {"user_input": row["question"], "response": row["answer"]}
        await Faithfulness(llm=llm).ascore(**asked, retrieved_contexts=row["contexts"])
        if int(count) > 1:
            await AnswerRelevancy(llm=llm, embeddings=OpenAIEmbeddings(client=client)).ascore(**asked)
            await ContextPrecisionWithoutReference(llm=llm).ascore(**asked, retrieved_contexts=row["contexts"])


asyncio.run(main(*sys.argv[1:]))
