"""Follows the recipes, and checks what they say will be seen."""


def test_train_a_strategy(tourney):
    tourney.follow("docs/recipes/train-a-strategy.md")
    scores = tourney.results("forgiving").rows("champion.csv")
    champion = {row["field"]: row for row in scores if row["role"] == "champion"}
    assert champion.keys() == {"trained", "held-out", "all"}
    ranked = {row["player"]: row for row in tourney.results("ranked").rows("leaderboard.csv")}
    assert ranked["pupil"]["avg_payoff"] == champion["all"]["avg_payoff"]
    assert tourney.results("machine").rows("champion-states.csv")


def test_study_collusion(tourney):
    tourney.follow("docs/recipes/study-collusion.md")
    (firms,) = tourney.results("market").rows("policy-summary.csv")
    assert float(firms["profit_gain"]) > float(firms["stranger_profit_gain"])
    assert float(firms["forced_rival_change"]) < 0
    assert float(firms["forced_unprofitable"]) > 0.5
    myopic, _, patient = tourney.results("patience").rows("policy-summary.csv")
    assert float(myopic["profit_gain"]) < float(patient["profit_gain"])
    assert tourney.results("entry").pairing("incumbent", "newcomer")["repetitions"] == "40"
