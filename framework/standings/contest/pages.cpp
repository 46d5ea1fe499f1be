#include "standings/contest/pages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <numeric>

#include "model/contest/fault_text.hpp"
#include "model/suite.hpp"
#include "model/text/printable.hpp"
#include "output/game_table.hpp"
#include "output/text_table.hpp"
#include "output/wording.hpp"
#include "run/entries/entries.hpp"

namespace tourney::host {
namespace {

constexpr const char* style = R"(
body{margin:0;background:#f5f6f8;color:#1c2530;font:15px/1.5 system-ui,"Segoe UI",Helvetica,Arial,sans-serif}
header,main{padding:16px max(20px,calc(50% - 460px));overflow-wrap:anywhere}
header{background:#13293d;color:#fff}header p{margin:4px 0 0;color:#9fc3de}
h1{margin:0;font-size:28px}h2{margin:24px 0 8px;font-size:19px}p{margin:8px 0}
.rank{font-size:22px}.note{color:#5b6674;font-size:14px}a{color:#0072b2}
.fault{padding:8px 14px;background:#fdf0e6;border-left:4px solid #d55e00}
.pair{display:flex;flex-wrap:wrap;gap:0 24px}.pair div{flex:1 1 320px}
table{width:100%;border-collapse:collapse;background:#fff;font-variant-numeric:tabular-nums}
th,td{padding:4px 10px;border-bottom:1px solid #e1e5ea;text-align:right;white-space:nowrap}
th{white-space:normal;overflow-wrap:normal}.text{text-align:left;white-space:normal}.place{text-align:left}
.wide{overflow-x:auto}.wide table{min-width:720px}.wide td.text{min-width:14ch}
.hint{display:none;text-align:right}@media(max-width:759px){.hint{display:block}}
pre{margin:0;padding:10px 14px;background:#fff;border:1px solid #e1e5ea;font-size:13px;white-space:pre-wrap}
.moves{display:inline-block;margin:0 8px 8px 0;color:#5b6674;font:12px/17px ui-monospace,monospace}
.moves i{display:inline-block;width:15px;margin-right:1px;color:#fff;font-style:normal;text-align:center}
.moves div{margin-bottom:1px;white-space:nowrap}
.a0{background:#0072b2}.a1{background:#d55e00}.a2{background:#007a59}.a3{background:#a04f7e}.a4{background:#5b6674}
)";

/// Any text as HTML that shows it.
std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : printable_lines(text)) {
    if (std::string_view("<>&\"'").find(c) == std::string_view::npos) {
      html += c;
    } else {
      html += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return html;
}

std::string link_to(const std::string& file) {
  std::string link;
  for (const unsigned char c : file) {
    link += c < 128 && (std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_')
                ? std::string(1, static_cast<char>(c))
                : fmt::format("%{:02X}", c);
  }
  return link;
}

/// An entry's own output or traceback, which must not show where the organiser keeps it.
std::string own_text(const EntryReport& entry, std::string text) {
  const std::string folder = std::filesystem::path(entry.source).parent_path();
  for (std::size_t at = 0;
       folder.size() > 1 && (at = text.find(folder, at)) != std::string::npos;) {
    const bool inside = text.compare(at + folder.size(), 1, "/") == 0;
    text.replace(at, folder.size() + (inside ? 1 : 0), inside ? "" : ".");
  }
  std::erase(text, '\r');
  return escaped(without_folders(text));
}

/// A rank as the terminal and the report write it.
std::string rank_html(const Rank& rank) {
  const std::string range = rank_range(rank.best, rank.worst);
  return fmt::format("<strong>{}</strong>{}{}", rank.rank, range.empty() ? "" : " ", range);
}

std::string microseconds_a_move(const EntryLog& log) {
  if (log.moves == 0) return "";
  return fmt::format("{:.2f}", 1e6 * log.seconds / static_cast<double>(log.moves));
}

std::string fault_section(const EntryReport& entry) {
  if (!entry.fault) return "";
  const Disqualification& fault = *entry.fault;
  const std::string when =
      fault.round == 0
          ? "It played no match."
          : fmt::format("The fault came against {}, in round {}. None of its matches count.",
                        escaped(fault.opponent), fault.round);
  return fmt::format(
      "<p class=fault><strong>This entry was disqualified.</strong> {}</p>\n<pre>{}</pre>\n", when,
      own_text(entry, fault.cause));
}

std::string log_sections(const EntryReport& entry) {
  const EntryLog& log = entry.log;
  std::string html;
  if (log.moves > 0) {
    html += fmt::format("<h2>Time</h2>\n<p>{} a move, over {} that took {:.2g} s in all.</p>\n",
                        time_a_move(log), counted(log.moves, "move"), log.seconds);
  }
  html += "<h2>Output</h2>\n";
  if (log.printed == 0) return html + "<p>It printed nothing.</p>\n";
  html += "<p class=note>Matches are played side by side, so their lines may be mixed.</p>\n";
  const std::uint64_t left_out = log.printed - log.head.size() - log.tail.size();
  if (left_out == 0) return html + "<pre>" + own_text(entry, log.head + log.tail) + "</pre>\n";
  // A line that is cut could show part of a path.
  const std::string head = log.head.substr(0, log.head.rfind('\n'));
  const std::size_t restart = log.tail.find('\n');
  const std::string tail = restart == std::string::npos ? "" : log.tail.substr(restart + 1);
  return html + fmt::format(
                    "<p class=note>It printed {}. These are the first lines, and the last.</p>\n"
                    "<pre>{}</pre>\n<p></p>\n<pre>{}</pre>\n",
                    counted(log.printed, "byte"), own_text(entry, head), own_text(entry, tail));
}

/// An action's first letter if that tells it from the others, and else its number.
std::string move_cell(const std::vector<std::string>& actions, std::size_t action) {
  const auto initial = [](const std::string& name) { return name.substr(0, 1); };
  const bool telling = std::all_of(actions.begin(), actions.end(), [&](const std::string& name) {
    return std::isalnum(static_cast<unsigned char>(name[0])) != 0 &&
           std::count_if(actions.begin(), actions.end(),
                         [&](const auto& other) { return initial(other) == initial(name); }) == 1;
  });
  return fmt::format("<i class=a{}>{}</i>", action % 5,
                     telling ? initial(actions[action]) : std::to_string(action));
}

}  // namespace

ContestPages::ContestPages(const Spec& spec, const Contest& contest)
    : spec_(spec),
      contest_(contest),
      conditions_(without_folders(spec.name + ": " + conditions(spec))) {}

std::string ContestPages::document(const std::string& title, const std::string& body) const {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
      "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
      "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<header><h1>{0}</h1><p>{2}</p></"
      "header>\n<main>\n{3}</main>\n</html>\n",
      escaped(title), style, escaped(conditions_), body);
}

std::string ContestPages::opponent_name(const OpponentScore& score) const {
  const Tournament& tournament = *score.tournament;
  return escaped(
      without_folders(opponents(*tournament.entrants, score.pairing, score.seat) +
                      (has_suite(spec_) ? ", in " + tournament.sweep_values.back() : "")));
}

std::string ContestPages::opponent_table(const char* title,
                                         const std::vector<OpponentScore>& scores) const {
  if (scores.empty()) return "";
  const double scale = largest_payoff(scores.front().tournament->rules.game);
  std::string rows;
  for (const OpponentScore& score : scores) {
    rows += fmt::format("<tr><td class=text>{}<td>{}<td>{}\n", opponent_name(score),
                        rounded(score.payoff, scale), rounded(score.other_payoff, scale));
  }
  return fmt::format(
      "<div><h2>{}</h2>\n<table><tr><th class=text>Opponent<th>Own payoff"
      "<th>Their payoff\n{}</table></div>\n",
      title, rows);
}

std::string ContestPages::match_section(const EntryReport& entry, const EntryResult& result) const {
  constexpr std::size_t block = 10;
  const MatchStart& match = result.match;
  if (match.moves.empty()) return "";
  const Game& game = result.shown.tournament->rules.game;
  const std::size_t seats = game.seats();
  const std::size_t rounds = match.moves.size() / seats;
  std::vector<std::size_t> order(seats);
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t seat) { return seat == result.shown.seat; });

  std::string html =
      fmt::format("<h2>A match against {}</h2>\n<p class=note>In each block the top row is {}.",
                  opponent_name(result.shown), escaped(entry.name));
  if (!match.whole) html += fmt::format(" These are the first {} rounds.", rounds);
  if (match.opening > 0)
    html += fmt::format(" The match opens with {} at random.", counted(match.opening, "round"));
  if (entry.irreproducible)
    html +=
        " The entry has randomness that no seed controls, so the match that counted may have gone "
        "otherwise.";
  html += "</p>\n";
  for (std::size_t first = 0; first < rounds;) {
    const bool opening = first < match.opening;
    const std::size_t end = std::min(first + block, opening ? match.opening : rounds);
    html += "<div class=moves>" + (opening ? "opening" : std::to_string(first - match.opening + 1));
    for (const std::size_t seat : order) {
      html += "<div>";
      for (std::size_t round = first; round < end; ++round)
        html += move_cell(game.actions[seat], match.moves[round * seats + seat]);
      html += "</div>";
    }
    html += "</div>\n";
    first = end;
  }
  return html;
}

std::string ContestPages::result_section(const EntryReport& entry,
                                         const EntryResult& result) const {
  const Contest::Point& point = contest_.points[result.point];
  std::string html;
  for (std::size_t i = 0; i < point.sweep_values.size(); ++i) {
    html += (i == 0 ? "With " : ", ") + spec_.sweep_keys[i] + " = " + point.sweep_values[i];
  }
  if (!html.empty()) html = "<h2>" + escaped(without_folders(html)) + "</h2>\n";

  const Standing& standing = result.standing;
  const Interval& ranked = standing.*ranked_figure(point.rank_by);
  const double scale = std::max(std::abs(ranked.mean), standing.size);
  html +=
      fmt::format("<p class=rank>Rank {} of {}</p>\n<p>{}: {}{}.", rank_html(standing.rank),
                  result.ranked, rank_words(point.rank_by).title, rounded(ranked.mean, scale),
                  ranked.ci95 > 0 ? " " + plus_minus(ranked.ci95, scale) + " (95% interval)" : "");
  if (standing.rank.best != standing.rank.worst) {
    html += " Luck leaves the rank uncertain, and the brackets give the range that it may be in.";
  }
  html += " Payoffs are per round.</p>\n";
  if (result.alike) {
    const std::vector<std::string>& group = point.alike[*result.alike];
    html += fmt::format(
        "<p>It plays just like {}.</p>\n",
        group.size() == 2 ? "one other entry" : fmt::format("{} other entries", group.size() - 1));
  }
  return html + "<div class=pair>\n" + opponent_table("Where it did best", result.best) +
         opponent_table("Where it did worst", result.worst) + "</div>\n" +
         match_section(entry, result);
}

std::string ContestPages::page(const EntryReport& entry) const {
  std::string body = fault_section(entry);
  for (const EntryResult& result : entry.results) body += result_section(entry, result);
  if (!entry.fault && entry.results.size() < contest_.points.size()) {
    body +=
        entry.results.empty()
            ? "<p>It played no match that is ranked.</p>\n"
            : fmt::format("<p class=note>This page shows {} of the sweep's {} tournaments.</p>\n",
                          entry.results.size(), contest_.points.size());
  }
  return document(entry.name, body + log_sections(entry));
}

std::string ContestPages::index(const std::vector<std::string>& files) const {
  const auto first_result = [](const EntryReport& entry) {
    return !entry.results.empty() && entry.results.front().point == 0 ? &entry.results.front()
                                                                      : nullptr;
  };
  const double scale = largest_payoff(spec_.tournaments.front().rules.game);
  std::vector<std::pair<std::uint32_t, std::string>> rows;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const EntryReport& entry = contest_.entries[i];
    const EntryResult* result = first_result(entry);
    std::string note = entry.fault ? "Disqualified: " + public_cause(entry.fault->cause) : "";
    if (result != nullptr && result->alike) {
      std::vector<std::string> others = contest_.points.front().alike[*result->alike];
      std::erase(others, entry.name);
      note = "Plays like " + some_names(others, 3);
    }
    rows.emplace_back(
        result != nullptr ? result->standing.rank.rank : UINT32_MAX,
        fmt::format("<tr><td class=place>{}<td class=text><a "
                    "href=\"{}\">{}</a><td>{}<td>{}<td>{}<td class=text>{}\n",
                    result != nullptr ? rank_html(result->standing.rank) : "", link_to(files[i]),
                    escaped(entry.name),
                    result != nullptr ? rounded(result->standing.payoff.mean, scale) : "",
                    microseconds_a_move(entry.log),
                    entry.log.printed > 0 ? counted(entry.log.printed, "byte") : "",
                    escaped(note)));
  }
  std::stable_sort(rows.begin(), rows.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::string body =
      contest_.points.size() > 1
          ? "<p class=note>The ranks are those of the sweep's first tournament.</p>\n"
          : "";
  body +=
      "<p class=\"note hint\">Scroll sideways → for more</p>\n"
      "<div class=wide><table><tr><th class=place>Rank<th class=text>Entry<th>Average payoff"
      "<th>Time a move, µs<th>Printed<th class=text>Note\n";
  for (const auto& row : rows) body += row.second;
  return document("Entries", body + "</table></div>\n");
}

}  // namespace tourney::host
