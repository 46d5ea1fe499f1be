#include "train/search/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace tourney::host::train {
namespace {

/// Beyond this, updating a covariance matrix would take longer than play.
constexpr std::size_t most_cma_dimensions = 256;

/// The repetitions of a first stage. Gains shrink as a search goes on, and take more to see.
std::uint64_t first_repetitions(std::uint64_t evaluations, std::size_t cases) {
  const double matches = std::max(32.0, 1.4 * std::sqrt(evaluations));
  return std::max<std::uint64_t>(1, std::llround(matches / static_cast<double>(cases)));
}

std::vector<Stage> generation_stages(std::size_t candidates, std::size_t keep,
                                     std::uint64_t repetitions) {
  return {{candidates, repetitions}, {std::max(keep + 2, candidates / 4), 3 * repetitions}};
}

/// Small sizes are each a class, and larger ones share theirs with those about a tenth larger.
std::uint32_t size_class(std::uint32_t states) {
  const int dropped = std::max(0, static_cast<int>(std::bit_width(states)) - 4);
  return states >> dropped << dropped;
}

/// Each stage has half the candidates and twice the repetitions of the one before.
std::vector<Stage> final_stages(std::size_t candidates, std::uint64_t repetitions) {
  std::vector<Stage> stages{{candidates, repetitions}};
  while (candidates > 2) {
    candidates = (candidates + 1) / 2;
    repetitions *= 2;
    stages.push_back({candidates, repetitions});
  }
  return stages;
}

}  // namespace

Search::Search(const Space& space, const Objective& objective, Measurer measure, std::uint64_t seed)
    : space_(space), objective_(objective), measure_(std::move(measure)), seed_(seed) {
  const std::size_t reals = space.real_dimensions();
  optimiser_ = reals > 0 && reals <= most_cma_dimensions ? cma_es(space) : genetic_algorithm(space);
}

std::optional<RaceResult> Search::run_race(const std::vector<Candidate>& candidates,
                                           const Plan& plan, const Bias& bias, const Draws& draws,
                                           const KeepGoing& keep_going) {
  Incidents incidents = record_.incidents;
  while (true) {
    const Cases cases = objective_.cases(incidents.disqualified);
    if (cases.empty()) {
      const Disqualification& last = incidents.disqualified.back();
      throw std::runtime_error("no opponent is left to train against, since " + last.entrant +
                               " is disqualified: " + last.cause + "\n  To see it: " + last.replay);
    }
    auto result =
        race(objective_, measure_, candidates, cases, plan(cases.size()), bias, draws, keep_going);
    if (!result) return std::nullopt;
    incidents.add(result->incidents);
    if (!result->incidents.disqualified.empty()) continue;
    record_.incidents = std::move(incidents);
    return result;
  }
}

bool Search::step(std::uint64_t most_candidates, const KeepGoing& keep_going) {
  const Milestone& latest = record_.latest;
  const Draws breeding(seed_, 2 * latest.generation);
  Generation generation = optimiser_->ask(latest.evaluations, breeding);
  // The best genomes so far are at the end, so a last generation that is cut short keeps those.
  std::vector<Candidate> candidates;
  const std::size_t skipped =
      generation.values.size() - std::min<std::uint64_t>(most_candidates, generation.values.size());
  for (std::size_t i = skipped; i < generation.values.size(); ++i) {
    candidates.push_back({generation.values[i]});
  }
  const auto plan = [&](std::size_t cases) {
    return generation_stages(candidates.size(), generation.keep,
                             first_repetitions(latest.evaluations, cases));
  };
  const Bias bias = skipped == 0 ? generation.bias : Bias{};
  auto result =
      run_race(candidates, plan, bias, Draws(seed_, 2 * latest.generation + 1), keep_going);
  if (!result) return false;
  for (std::uint32_t& index : result->order) index += skipped;
  result->scores.insert(result->scores.begin(), skipped, {});
  if (skipped == 0 || optimiser_->finalists().empty()) {
    optimiser_->tell(generation, *result, breeding);
  } else if (!result->order.empty()) {
    // Part of a generation would mislead the optimiser, so its leader goes straight to the final.
    record_.latecomers.push_back(generation.genomes[result->order.front()]);
  }
  note(generation, *result);
  return true;
}

void Search::note(const Generation& generation, const RaceResult& result) {
  Milestone& latest = record_.latest;
  // The history keeps a generation for each percent by which the evaluations grow.
  const std::uint64_t kept = record_.history.empty() ? 0 : record_.history.back().evaluations;
  if (!latest.scores.empty() && latest.evaluations > kept + kept / 100) {
    record_.history.push_back(latest);
  }
  ++latest.generation;
  latest.evaluations += result.faults.size();
  latest.matches += result.matches;
  for (const std::string& fault : result.faults) {
    if (!fault.empty() && record_.faulty_candidates++ == 0) record_.first_fault = fault;
  }
  if (result.order.empty()) return;

  const std::uint32_t leader = result.order.front();
  if (latest.scores.empty()) record_.first_leader = generation.values[leader];
  const double leading = objective_.overall(result.scores[leader]);
  if (!generation.of_challenger || leading > latest.score) {
    latest.scores = result.scores[leader];
    latest.score = leading;
    latest.states = states_of(generation.genomes[leader]);
  }
  for (std::size_t i = 0; latest.states > 0 && i < std::min(result.finishers, generation.keep);
       ++i) {
    const Genome& genome = generation.genomes[result.order[i]];
    const double score = objective_.overall(result.scores[result.order[i]]);
    const auto [best, fresh] = record_.by_size.try_emplace(size_class(states_of(genome)));
    if (fresh || best->second.score < score) best->second = {genome, score};
  }
}

std::vector<std::uint32_t> Search::final_order(const std::vector<Candidate>& candidates,
                                               const Plan& plan) {
  return run_race(candidates, plan, {}, Draws(seed_, UINT64_MAX), [] { return true; })
      .value()
      .order;
}

std::vector<Genome> Search::finish() {
  std::vector<Genome> genomes = optimiser_->finalists();
  genomes.insert(genomes.end(), record_.latecomers.begin(), record_.latecomers.end());
  for (auto& [states, best] : record_.by_size)
    genomes.push_back(best.genome = minimised(best.genome));
  for (Genome& genome : genomes) genome = minimised(std::move(genome));
  // Of two that score the same, the smaller wins.
  std::stable_sort(genomes.begin(), genomes.end(),
                   [](const Genome& a, const Genome& b) { return states_of(a) < states_of(b); });
  std::vector<Candidate> candidates;
  candidates.reserve(genomes.size());
  for (const Genome& genome : genomes) candidates.push_back({space_.values(genome)});
  const auto plan = [&](std::size_t cases) {
    return final_stages(candidates.size(),
                        4 * first_repetitions(record_.latest.evaluations, cases));
  };
  std::vector<Genome> ranked;
  for (const std::uint32_t index : final_order(candidates, plan)) ranked.push_back(genomes[index]);
  return ranked;
}

std::optional<Candidate> Search::best_of(const std::vector<Candidate>& candidates) {
  const auto plan = [&](std::size_t cases) {
    const std::uint64_t repetitions = first_repetitions(0, cases);
    return std::vector<Stage>{
        {candidates.size(), repetitions}, {16, 8 * repetitions}, {4, 64 * repetitions}};
  };
  const std::vector<std::uint32_t> order = final_order(candidates, plan);
  return order.empty() ? std::nullopt : std::optional(candidates[order.front()]);
}

std::string Search::save() const {
  Packer out;
  out(record_, optimiser_->save());
  return std::move(out.bytes);
}

void Search::load(std::string_view bytes) {
  SearchRecord record;
  std::string optimiser;
  Unpacker in(bytes);
  in(record, optimiser);
  optimiser_->load(optimiser);
  record_ = std::move(record);
}

}  // namespace tourney::host::train
