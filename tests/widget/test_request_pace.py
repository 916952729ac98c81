"""How the browser paces its requests, against a make-believe Python on a make-believe clock."""

import numpy as np
import pytest
from notebook_servers import chromium
from support import ROOT, needs

pytestmark = needs("chromium")

CONNECTION = (ROOT / "kmeans_anim/widget/browser/connection.js").read_text("utf-8")
# Python answers one request at a time, and has something moving from the key at 1 s until 10 s.
SIMULATION = """([delay, work]) => {
  let now = 0, pythonFreeAt = 0, stalls = 0, timers = [];
  const replies = [];
  const performance = { now: () => now };
  function setTimeout(action, wait) {
    timers.push({ action, time: now + wait });
    return timers.at(-1);
  }
  function clearTimeout(timer) {
    timers = timers.filter((each) => each !== timer);
  }
  CONNECTION
  function send(request) {
    const sent = now;
    pythonFreeAt = Math.max(pythonFreeAt, now + delay / 2) + work;
    const reply = { ...request, work, ticking: sent >= 1000 && pythonFreeAt < 10000 };
    setTimeout(() => {
      replies.push({ time: now, lag: now - sent });
      connection.noteReply(reply);
    }, pythonFreeAt + delay / 2 - now);
  }
  const connection = new Connection({ send }, () => stalls++);
  connection.setVisible(true);
  connection.add({ type: "size" });
  setTimeout(() => connection.add({ type: "key", key: " " }), 1000);
  while (timers.length > 0 && now < 20000) {
    const next = timers.sort((a, b) => a.time - b.time).shift();
    now = next.time;
    next.action();
  }
  return { replies, stalls };
}""".replace("CONNECTION", CONNECTION)


@pytest.fixture(scope="module")
def simulate():
    with chromium() as browser:
        page = browser.new_page()
        yield lambda delay, work: page.evaluate(SIMULATION, [delay, work])


@pytest.mark.parametrize("delay", [2, 55, 150, 400])
def test_a_delay_costs_no_frames_and_at_rest_the_asking_stops(simulate, delay):
    replies = simulate(delay, work=15)["replies"]
    assert sum(4000 < reply["time"] <= 5000 for reply in replies) >= 30
    assert replies[-1]["time"] < 11_000


@pytest.mark.parametrize("delay", [55, 150, 400])
def test_a_glide_does_not_halt_after_its_first_frame(simulate, delay):
    times = [reply["time"] for reply in simulate(delay, work=15)["replies"][1:20]]
    assert max(np.diff(times)) <= 45


@pytest.mark.parametrize("delay", [2, 150])
def test_requests_do_not_pile_up_before_a_slow_python(simulate, delay):
    outcome = simulate(delay, work=200)
    assert max(reply["lag"] for reply in outcome["replies"][10:]) <= delay + 3 * 200
    assert outcome["stalls"] == 0


def test_a_python_that_does_not_answer_is_reported(simulate):
    assert simulate(delay=2, work=60_000)["stalls"] == 1
