#pragma once

#include <list>
#include <string>
#include <tourney/lanes.hpp>

#include "python/native/object.hpp"

namespace tourney::host::python {

/// A footprint so large that the host gives a batch one lane.
inline constexpr tourney_lane_bytes one_lane_footprint{1U << 26U, 0};

/// Python strategies as a plugin library, which the referee plays like any other.
class PythonLibrary {
 public:
  /// `offers` is a sequence of `tourney._offer.Offer`.
  explicit PythonLibrary(PyObject* offers);
  PythonLibrary(const PythonLibrary&) = delete;
  PythonLibrary& operator=(const PythonLibrary&) = delete;
  ~PythonLibrary();

  [[nodiscard]] const tourney_library& library() const { return registry_.library(); }
  /// The `Offer` behind a strategy, whose library must still exist.
  static PyObject* offer_of(const tourney_strategy& strategy);
  /// Whether play changes its plugin's modules, so that each player needs its own import of them.
  static bool has_state(const tourney_strategy& strategy);

 private:
  void add(PyObject* offer);
  Parameter parameter_of(PyObject* declared);
  const char* kept_text(PyObject* owner, const char* name);

  std::list<std::string> texts_;
  detail::Registry registry_;
};

}  // namespace tourney::host::python
