// The covariance matrix adaptation evolution strategy, with the usual constants of Hansen's
// tutorial. It samples through a Cholesky factor, and starts afresh with twice the population
// whenever it has converged or stalled.
#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "train/search/optimiser.hpp"
#include "worker/wire.hpp"

namespace tourney::host::train {
namespace {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

constexpr double first_step = 0.3;
constexpr std::size_t largest_population = 512;

/// The weights of the better half, and the learning rates that follow from them.
struct Rates {
  Rates(double n, std::size_t parents) {
    double sum = 0;
    for (std::size_t i = 0; i < parents; ++i) {
      sum += weights.emplace_back(std::log(parents + 0.5) - std::log(i + 1.0));
    }
    double squares = 0;
    for (double& weight : weights) squares += std::pow(weight /= sum, 2);
    mass = 1 / squares;
    step = (mass + 2) / (n + mass + 5);
    damping = 1 + 2 * std::max(0.0, std::sqrt((mass - 1) / (n + 1)) - 1) + step;
    path = (4 + mass / n) / (n + 4 + 2 * mass / n);
    rank_one = 2 / ((n + 1.3) * (n + 1.3) + mass);
    rank_mu = std::min(1 - rank_one, 2 * (mass - 2 + 1 / mass) / ((n + 2) * (n + 2) + mass));
    normal_length = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
  }

  std::vector<double> weights;
  /// The effective number of parents.
  double mass;
  double step;
  double damping;
  double path;
  double rank_one;
  double rank_mu;
  /// The expected length of a standard normal vector.
  double normal_length;
};

std::vector<double> plain(const Vector& vector) { return {vector.begin(), vector.end()}; }

class CmaEs : public Optimiser {
 public:
  explicit CmaEs(const Space& space)
      : space_(space), n_(static_cast<Eigen::Index>(space.real_dimensions())) {
    restart(Vector::Constant(n_, 0.5));
  }

  [[nodiscard]] Generation ask(std::uint64_t /*evaluations*/, Draws draws) const override {
    Generation generation{{}, {}, population_ / 2};
    for (const Vector& normal : normals(draws)) {
      generation.genomes.push_back(space_.nearest(plain(mean_ + step_ * shaped(normal))));
    }
    // These two take no part in the update. They keep the best point known across restarts.
    if (!best_.empty()) {
      generation.genomes.push_back(space_.nearest(plain(mean_)));
      generation.genomes.push_back(best_.front());
    }
    for (const Genome& genome : generation.genomes)
      generation.values.push_back(space_.values(genome));
    return generation;
  }

  void tell(const Generation& generation, const RaceResult& result, Draws draws) override {
    const std::vector<std::uint32_t>& order = result.order;
    const std::vector<Vector> drawn = normals(draws);
    std::vector<Vector> parents;
    for (const std::uint32_t index : order) {
      if (index < population_ && parents.size() < generation.keep) parents.push_back(drawn[index]);
    }
    if (!order.empty()) best_.clear();
    for (std::size_t i = 0; i < std::min<std::size_t>(order.size(), 4); ++i) {
      best_.push_back(generation.genomes[order[i]]);
    }
    if (!parents.empty() && update(parents) && !exhausted()) return;
    // If every candidate faulted, it restarts elsewhere with a population of the same size.
    if (!parents.empty()) population_ = std::min(2 * population_, largest_population);
    Vector start(n_);
    for (double& coordinate : start) coordinate = draws.unit();
    restart(start);
  }

  [[nodiscard]] std::vector<Genome> finalists() const override {
    std::vector<Genome> all = best_;
    if (!all.empty()) all.push_back(space_.nearest(plain(mean_)));
    return all;
  }

  [[nodiscard]] std::string save() const override {
    Packer out;
    transfer(*this, out);
    return std::move(out.bytes);
  }
  void load(std::string_view bytes) override {
    Unpacker in(bytes);
    transfer(*this, in);
  }

 private:
  static void transfer(auto& self, auto& archive) {
    archive(self.population_, self.age_, self.step_, self.best_);
    const auto numbers = [&](auto&... arrays) {
      (archive(cereal::binary_data(arrays.data(), arrays.size() * sizeof(double))), ...);
    };
    numbers(self.mean_, self.step_path_, self.path_, self.covariance_, self.factor_);
  }

  void restart(const Vector& start) {
    mean_ = start;
    step_ = first_step;
    step_path_ = path_ = Vector::Zero(n_);
    covariance_ = factor_ = Matrix::Identity(n_, n_);
    age_ = 0;
  }

  std::vector<Vector> normals(Draws& draws) const {
    std::vector<Vector> all(population_, Vector(n_));
    for (Vector& normal : all) {
      for (double& coordinate : normal) coordinate = draws.normal();
    }
    return all;
  }

  [[nodiscard]] Vector shaped(const Vector& normal) const { return factor_ * normal; }

  /// `parents` are the normal vectors of the best samples, in order. False if the covariance has
  /// become singular.
  bool update(const std::vector<Vector>& parents) {
    const auto n = static_cast<double>(n_);
    const Rates rates(n, parents.size());
    const auto fade = [&](Vector& path, double rate, const Vector& move) {
      path = (1 - rate) * path + std::sqrt(rate * (2 - rate) * rates.mass) * move;
    };
    covariance_ *= 1 - rates.rank_one - rates.rank_mu;
    Vector mean_normal = Vector::Zero(n_);
    for (std::size_t i = 0; i < parents.size(); ++i) {
      mean_normal += rates.weights[i] * parents[i];
      add_outer(rates.rank_mu * rates.weights[i], shaped(parents[i]));
    }
    const Vector move = shaped(mean_normal);
    mean_ += step_ * move;
    fade(step_path_, rates.step, mean_normal);
    const double length = step_path_.norm() / rates.normal_length;
    const double warmed = std::sqrt(1 - std::pow(1 - rates.step, 2.0 * ++age_));
    // While the step is growing fast, the covariance must not grow along with it.
    const bool steady = length / warmed < 1.4 + 2 / (n + 1);
    fade(path_, rates.path, steady ? move : Vector::Zero(n_));
    add_outer(rates.rank_one, path_);
    step_ *= std::exp(std::min(1.0, rates.step / rates.damping * (length - 1)));
    keep_mean_near_range();

    const Eigen::LLT<Matrix> cholesky(covariance_);
    factor_ = cholesky.matrixL();
    return cholesky.info() == Eigen::Success;
  }

  void add_outer(double weight, const Vector& vector) {
    for (Eigen::Index i = 0; i < n_; ++i) covariance_.col(i) += weight * vector[i] * vector;
  }

  [[nodiscard]] double spread(Eigen::Index i) const { return step_ * std::sqrt(covariance_(i, i)); }

  /// Samples beyond a range count as its end, where many optima lie. The mean may pass the end by
  /// one deviation, so that most samples are there and some are still inside.
  void keep_mean_near_range() {
    const std::vector<double> inside = space_.nearest(plain(mean_)).numbers;
    for (Eigen::Index i = 0; i < n_; ++i) {
      mean_[i] = std::clamp(mean_[i], inside[i] - spread(i), inside[i] + spread(i));
    }
  }

  [[nodiscard]] bool exhausted() const {
    double widest = 0;
    for (Eigen::Index i = 0; i < n_; ++i) widest = std::max(widest, spread(i));
    return widest < 1e-4 || widest > 1e3 || age_ > 40 + 20 * static_cast<std::uint64_t>(n_);
  }

  const Space& space_;
  Eigen::Index n_;
  std::size_t population_ = n_ < 10 ? 16 : 64;
  /// The generations since the last restart.
  std::uint64_t age_ = 0;
  double step_ = first_step;
  Vector mean_;
  Vector step_path_;
  Vector path_;
  Matrix covariance_;
  Matrix factor_;
  /// The leaders of the last generation.
  std::vector<Genome> best_;
};

}  // namespace

std::unique_ptr<Optimiser> cma_es(const Space& space) { return std::make_unique<CmaEs>(space); }

}  // namespace tourney::host::train
