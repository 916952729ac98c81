"""The suggestion in words, for both the last picture and the report."""

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.features.elbow.choosing_k import Choice
from kmeans_anim.story.words import Words


def suggestion(choice: Choice, suggested: RecordedRun, words: Words) -> tuple[str, list[str]]:
    """Return the advice, and the sentences behind it."""
    reasons = [words(_reason_key(choice), k=choice.peak_k)]
    if choice.outliers:
        reasons.append(_outliers_sentence(choice, suggested, words))
    if choice.limited:
        reasons.append(words("elbow-limited", k=choice.last_k))
    return _advice(choice, words), reasons


def _advice(choice: Choice, words: Words) -> str:
    if choice.clear:
        return words("elbow-suggested", k=choice.k)
    if choice.limited:
        return words("elbow-unclear-so-far", k=choice.last_k)
    return words("elbow-unclear")


def _reason_key(choice: Choice) -> str:
    """Name the sentence on how the suggestion stands to the silhouette's peak."""
    separation = choice.separation
    if choice.peak_k == 1:
        return "elbow-unscored"
    if choice.clear and choice.k == choice.peak_k:
        return "elbow-agreed" if separation.found == len(separation.borders) else "elbow-likely"
    if _peak_is_due_to_outliers(choice):
        return "elbow-peak-outliers"
    if not choice.clear:
        return "elbow-no-valley"
    if choice.peak_separation.clusters < separation.clusters:
        return "elbow-peak-joins"
    return "elbow-peak-cuts"


def _peak_is_due_to_outliers(choice: Choice) -> bool:
    """Whether the peak gives centers to outliers, and beside them shows nothing new."""
    peak = choice.peak_separation
    if not choice.outliers or len(peak.lone) == 0:
        return False
    if peak.clusters == 1:
        return True
    return choice.clear and peak.clusters == choice.separation.clusters


def _outliers_sentence(choice: Choice, suggested: RecordedRun, words: Words) -> str:
    """Count the outliers, and say if the suggested k spends centers on them."""
    count = len(choice.outliers)
    set_apart = suggested.sizes[choice.separation.lone].sum()
    if not choice.clear or set_apart == 0:
        return words("elbow-outliers", n=count)
    key = "elbow-outliers-alone" if set_apart == count else "elbow-outliers-some"
    return words(key, n=count, k=choice.separation.clusters)
