// Two runs of one interior-point method. The first solves the game's linear program, and ends in
// the middle of its optimal face, which shows the columns that the face uses and the rows that
// bound it. The second moves within that face to the greatest entropy.
#include "standings/field/maxent_nash.hpp"

#include <Eigen/LU>
#include <Eigen/QR>
#include <algorithm>

namespace tourney::host {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using Indices = std::vector<Index>;

/// The constraints `slack` >= 0, where moving the variables by t takes `normals` t from the slacks.
struct Constraints {
  MatrixXd normals;
  ArrayXd slack;
  ArrayXd multipliers;

  /// Follows the central path until the mean product of slack and multiplier is below `gap`.
  /// The objective is linear, and then the multipliers must be feasible, unless `entropic` is
  /// positive: it is then the entropy of that many last slacks.
  void solve(double gap, Index entropic) {
    constexpr int most_steps = 200;
    for (int steps = 0; steps < most_steps; ++steps) {
      const double now = (slack * multipliers).mean();
      if (now < gap) return;
      step(now / 5, entropic);
    }
  }

 private:
  /// Newton's step as a least-squares problem, since its normal equations lose all precision near a
  /// face of more than one point.
  void step(double target, Index entropic) {
    ArrayXd gain = multipliers;
    ArrayXd curvature = multipliers / slack;
    if (entropic > 0) {
      gain.setZero();
      gain.tail(entropic) = slack.tail(entropic).log();
      curvature.tail(entropic) += slack.tail(entropic).inverse();
    }
    const ArrayXd weights = curvature.sqrt();
    const MatrixXd weighted = weights.matrix().asDiagonal() * normals;
    const VectorXd wanted = (gain - target / slack) / weights;
    const VectorXd move = weighted.householderQr().solve(wanted);
    const ArrayXd slack_loss = normals * move;
    const ArrayXd multiplier_loss = multipliers - (target + multipliers * slack_loss) / slack;
    const double worst =
        std::max((slack_loss / slack).maxCoeff(), (multiplier_loss / multipliers).maxCoeff());
    const double length = 1 / std::max(1.0, worst / 0.95);
    slack -= length * slack_loss;
    multipliers -= length * multiplier_loss;
  }
};

/// The figures mapped on to [1, 2], which changes no solution.
MatrixXd shifted(const FigureMatrix& figures) {
  MatrixXd game(figures.size(), figures.front().size());
  double least = figures.front().front();
  double most = least;
  for (Index row = 0; row < game.rows(); ++row) {
    for (Index column = 0; column < game.cols(); ++column) {
      game(row, column) = figures[row][column];
      least = std::min(least, game(row, column));
      most = std::max(most, game(row, column));
    }
  }
  game.array() -= least;
  if (most > least) game /= most - least;
  return game.array() + 1;
}

/// Maximises the sum of x >= 0 with game x <= 1. The slacks are those of the rows, and then x.
Constraints solve_game(const MatrixXd& game) {
  const Index rows = game.rows();
  const Index columns = game.cols();
  const VectorXd x = VectorXd::Constant(columns, 0.25 / static_cast<double>(columns));
  const VectorXd y = VectorXd::Constant(rows, 2 / static_cast<double>(rows));
  Constraints all{MatrixXd(rows + columns, columns), ArrayXd(rows + columns),
                  ArrayXd(rows + columns)};
  all.normals << game, -MatrixXd::Identity(columns, columns);
  all.slack << 1 - (game * x).array(), x;
  all.multipliers << y, (game.transpose() * y).array() - 1;
  all.solve(1e-15, 0);
  return all;
}

}  // namespace

std::vector<double> hardest_mixture(const FigureMatrix& figures) {
  const Index rows = std::ssize(figures);
  const Constraints all = solve_game(shifted(figures));
  Indices tight;
  Indices loose;
  Indices used;
  for (Index i = 0; i < all.slack.size(); ++i) {
    const bool has_slack = all.slack[i] > all.multipliers[i];
    if (has_slack) loose.push_back(i);
    if (has_slack && i >= rows) used.push_back(i - rows);
    if (!has_slack && i < rows) tight.push_back(i);
  }
  const Index support = std::ssize(used);
  Constraints face{{}, all.slack(loose), {}};
  face.slack /= face.slack.tail(support).sum();

  MatrixXd equations = MatrixXd::Ones(std::ssize(tight) + 1, support);
  equations.topRows(std::ssize(tight)) = all.normals(tight, used);
  Eigen::FullPivLU<MatrixXd> factors(equations);
  factors.setThreshold(1e-9);
  if (factors.dimensionOfKernel() > 0) {
    face.normals = MatrixXd(all.normals(loose, used)) * MatrixXd(factors.kernel());
    face.multipliers = face.slack.inverse() / static_cast<double>(face.slack.size());
    face.solve(1e-19, support);
  }
  std::vector<double> mixture(figures.front().size());
  for (Index i = 0; i < support; ++i) mixture[used[i]] = face.slack.tail(support)[i];
  return mixture;
}

}  // namespace tourney::host
