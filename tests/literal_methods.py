"""The methods as their papers write them, on sentences given as lists of words."""

import math
from collections import Counter
from itertools import combinations, combinations_with_replacement

import networkx as nx
import numpy as np


def text_of(sentences):
    return "\n\n".join(" ".join(words).capitalize() + "." for words in sentences)


def counts(sentences):
    vocabulary = sorted({word for words in sentences for word in words})
    return np.array([[words.count(word) for word in vocabulary] for words in sentences], float)


def tf_idf(sentences):
    tf = counts(sentences)
    return tf * np.log(len(tf) / (tf > 0).sum(axis=0))


def cosine(a, b):
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1)


def cosine_graph(sentences, threshold=None):
    vectors = tf_idf(sentences)
    graph = nx.empty_graph(len(sentences))
    for i, j in combinations_with_replacement(graph, 2):
        weight = cosine(vectors[i], vectors[j])
        if threshold is None:
            graph.add_edge(i, j, weight=weight)
        elif i == j or weight > threshold + 1e-12:
            graph.add_edge(i, j)
    return graph


def overlap_graph(sentences):
    graph = nx.empty_graph(len(sentences))
    for (i, a), (j, b) in combinations(enumerate(sentences), 2):
        divisor = math.log(len(a)) + math.log(len(b))
        graph.add_edge(i, j, weight=len(set(a) & set(b)) / (divisor or 1))
    return graph


def pagerank(graph, damping):
    return list(nx.pagerank(graph, damping, tol=1e-13, max_iter=5000).values())


def lsa(sentences, dimensions, cutoff):
    _, sigmas, vectors = np.linalg.svd(counts(sentences).T, full_matrices=False)
    kept = min(dimensions, np.count_nonzero(sigmas >= cutoff * sigmas[0]))
    return np.sqrt(sigmas[:kept] ** 2 @ vectors[:kept] ** 2)


def support_sets(passages, cardinality, distance):
    rows = counts(passages)
    rows /= rows.sum(axis=1, keepdims=True)
    measure = {"manhattan": lambda a, b: abs(a - b).sum(), "cosine": lambda a, b: -cosine(a, b)}
    votes = [0] * len(rows)
    for i, row in enumerate(rows):
        far = {j: measure[distance](row, other) for j, other in enumerate(rows) if row @ other}
        del far[i]
        nearest = sorted(far.values())[:cardinality]
        for j in far:
            votes[j] += far[j] <= nearest[-1] + 1e-12
    return votes


def luhn(sentences, min_count, max_gap):
    frequency = Counter(word for words in sentences for word in words)
    for words in sentences:
        clusters = []
        for place, word in enumerate(words):
            if frequency[word] >= min_count:
                if not clusters or place - clusters[-1][-1] - 1 > max_gap:
                    clusters.append([])
                clusters[-1].append(place)
        yield max((len(one) ** 2 / (one[-1] - one[0] + 1) for one in clusters), default=0)


# Each of the rest gives the value of adding each sentence that is `left`, after those `chosen`.


def mmr(sentences, chosen, left, relevance):
    rows = tf_idf(sentences)
    return {
        i: relevance * cosine(rows[i], rows.sum(axis=0))
        - (1 - relevance) * max((cosine(rows[i], rows[j]) for j in chosen), default=0)
        for i in left
    }


def grasshopper(sentences, chosen, left, damping, position_decay):
    weights = nx.to_numpy_array(cosine_graph(sentences, 0.1))
    prior = np.arange(1.0, len(sentences) + 1) ** -position_decay
    walk = damping * weights / weights.sum(axis=1)[:, None] + (1 - damping) * prior / prior.sum()
    if not chosen:
        return dict(enumerate(np.linalg.matrix_power(walk, 1024)[0]))
    fundamental = np.linalg.inv(np.eye(len(left)) - walk[np.ix_(left, left)])
    return dict(zip(left, fundamental.mean(axis=0), strict=True))


def sumbasic(sentences, chosen, left):
    frequency = Counter(word for words in sentences for word in words)
    chance = {word: count / frequency.total() for word, count in frequency.items()}
    for i in chosen:
        for word in set(sentences[i]):
            chance[word] *= chance[word]
    chances = {i: [chance[word] for word in sentences[i]] for i in left}
    likeliest = max(map(max, chances.values()))
    return {i: np.mean(chances[i]) for i in left if likeliest in chances[i]}


def kl(sentences, chosen, left, smoothing):
    rows = counts(sentences)
    text = rows.sum(axis=0) / rows.sum()
    summaries = {i: rows[[*chosen, i]].sum(axis=0) + smoothing for i in left}
    return {i: -text @ np.log(text * one.sum() / one) for i, one in summaries.items()}
