"""With --pages last, --ask has one question: what will the result be?"""

import pytest
from pptx import Presentation
from support import small_run

import kmeans_anim as ka

FIND = "What will k-means find?"
RESULTS = {
    "run": (small_run, FIND),
    "compare": (lambda: ka.compare(small_run().points, k=[2, 3]), FIND),
    "photo": (lambda: ka.photo(k=2, steps=1), FIND),
    "elbow": (lambda: ka.elbow(small_run().points, max_k=3), "Which k would you choose?"),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_a_deck_has_the_question_and_then_the_answer(folder, kind):
    make, question = RESULTS[kind]
    ka.animate(make(), ask=True, pages="last", size="480x270").save("a.pptx")
    slides = Presentation("a.pptx").slides
    asked, answer = (slide.notes_slide.notes_text_frame.text for slide in slides)
    assert asked.endswith(question)
    assert "SSE" not in asked
    assert "?" not in answer


def test_playing_waits_only_once():
    (act,) = ka.animate(small_run(), ask=True, pages="last").acts
    assert [index for index, beat in enumerate(act.timeline().beats) if beat.asks] == [0]
