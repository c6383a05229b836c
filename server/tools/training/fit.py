"""Fits the model's numbers. It reads a job as JSON on standard input and prints the result as JSON."""
import json
import sys

import lightgbm
import numpy
from scipy.optimize import least_squares
from scipy.sparse import csr_matrix

BOOSTING = {
    "objective": "cross_entropy",
    "num_iterations": 140,
    "learning_rate": 0.07,
    "num_leaves": 48,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.2,
    "lambda_l2": 10,
    "use_missing": False,
    "deterministic": True,
    "num_threads": 1,
    "seed": 1,
    "verbose": -1,
}


def export_tree(node, used):
    """The nested lists that server/src/odds/learned.ts runs, over only the features in use."""
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    feature = used.setdefault(node["split_feature"], len(used))
    sides = [export_tree(node[side], used) for side in ("left_child", "right_child")]
    return [feature, round(node["threshold"], 5), round(node["internal_value"], 4), *sides]


def fit_odds(job):
    """One model for each list of rows: each branch's label is the share of its runs that went one way."""
    matrix = csr_matrix((job["values"], job["columns"], job["rowStarts"]), dtype=numpy.float64)
    labels, weights = numpy.array(job["labels"]), numpy.array(job["weights"])
    models = []
    for rows in job["trainingSets"]:
        booster = lightgbm.train(BOOSTING, lightgbm.Dataset(matrix[rows], labels[rows], weight=weights[rows]))
        used = {}
        trees = [export_tree(tree["tree_structure"], used) for tree in booster.dump_model()["tree_info"]]
        models.append({"features": [job["features"][column] for column in used], "trees": trees})
    return models


def fit_calibration(job):
    """Weights w, none below zero, that bring exp(-doubts . w) closest to the real accuracy."""
    doubts, accuracy, weights = (numpy.array(job[key]) for key in ("features", "accuracies", "weights"))

    def fit(rows):
        def errors(w):
            return (numpy.exp(-doubts[rows] @ w) - accuracy[rows]) * numpy.sqrt(weights[rows])

        return least_squares(errors, numpy.ones(doubts.shape[1]), bounds=(0, numpy.inf)).x.round(3).tolist()

    return [fit(rows) for rows in job["trainingSets"]]


request = json.load(sys.stdin)
json.dump({"odds": fit_odds, "calibration": fit_calibration}[request["task"]](request), sys.stdout)
