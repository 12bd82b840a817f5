"""Train a linear model on biased labels with the plain and the B-FARL loss, and test it on clean labels.

Needs SciPy and scikit-learn. Run it as `python examples/train_bfarl.py`.
"""

import numpy as np
from scipy.optimize import minimize
from sklearn.metrics import f1_score

from derivlint.numeric import bfarl_loss_and_gradient, delta_from_flip_rates, make_biased_data

SEEDS = 20
PENALTY = 1e-4  # with beta > 0 the loss has no minimum without one


def features(data):
    return np.column_stack([data.X, data.a]).astype(float)  # the model sees the group


def fit(data, labels, delta=1.0, beta=0.0):
    X = features(data)

    def objective(w):
        loss, gradient = bfarl_loss_and_gradient(labels, X @ w, groups=data.a, delta=delta, beta=beta)
        return loss + PENALTY / 2 * w @ w, X.T @ gradient + PENALTY * w

    return minimize(objective, np.zeros(X.shape[1]), jac=True, method="L-BFGS-B").x


def evaluate(w, test):
    """Accuracy, the gap between the groups' true positive rates, and weighted F1, in percent."""
    predicted = (features(test) @ w > 0).astype(int)
    recall = [predicted[(test.z == 1) & (test.a == group)].mean() for group in (0, 1)]
    f1 = f1_score(test.z, predicted, average="weighted")
    return 100 * np.array([np.mean(predicted == test.z), abs(recall[0] - recall[1]), f1])


def main():
    results = {}
    for seed in range(SEEDS):
        train = make_biased_data(random_state=seed)
        test = make_biased_data(50_000, w=train.w, random_state=SEEDS + seed)
        delta = delta_from_flip_rates(train.theta_plus, train.theta_minus)
        models = {
            "plain logistic": fit(train, train.y),
            **{f"B-FARL, beta={beta}": fit(train, train.y, delta, beta) for beta in (0.5, 1.0, 1.5)},
            "clean labels": fit(train, train.z),
        }
        for name, w in models.items():
            results.setdefault(name, []).append(evaluate(w, test))

    print(f"Percent on clean test labels: mean +/- standard deviation over {SEEDS} seeds")
    print(f"{'':17}{'accuracy':>17}{'opportunity gap':>17}{'weighted F1':>17}")
    for name, runs in results.items():
        cells = (f"{column.mean():.2f} +/- {column.std(ddof=1):5.2f}" for column in np.transpose(runs))
        print(f"{name:17}" + "".join(f"{cell:>17}" for cell in cells))
    print("The paper's weighted F1 with clean labels (Table 2): 98.52 +/- 1.28")


if __name__ == "__main__":
    main()
