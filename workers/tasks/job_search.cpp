#include "workers/tasks/job_search.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace firstmove::workers {

JobSearch::JobSearch(const Game& game, Searcher& searcher, const Job& job, bool helping)
    : game_(game),
      searcher_(searcher),
      job_(job),
      budget_(helping && !job.review ? kUnlimitedWork : job.budget),
      result_{.id = job.id},
      leads_(job.leads) {
  if (helping) return;
  for (const Fact& known_fact : job.known_facts) searcher.learn(known_fact);
}

GossipUpdate JobSearch::step(StopToken stop, GuidePtr guide) {
  // A slice marks, and leaves leads at, the positions that have taken this part of it.
  constexpr Work kMarksInASlice = 16;
  const bool sliced = job_.slice != 0;
  const Work rest = budget_ - result_.work;
  // A search may forget what a slice did, so the slices of a long job grow with it.
  constexpr Work kMostSlices = 256;
  const Work slice = std::max(job_.slice, result_.work / kMostSlices);
  const SearchLimits limits{
      .budget = sliced && !job_.review ? std::min(rest, slice) : rest,
      .stop = stop,
      .costly = sliced ? std::min(job_.costly, 1 + (job_.slice / kMarksInASlice)) : job_.costly,
      .notable = sliced ? job_.notable : kUnlimitedWork,
      .leads = leads_,
      .guide = job_.recheck ? nullptr : std::move(guide)};
  SearchResult result = job_.review ? searcher_.split(job_.question, *job_.review, limits)
                                    : searcher_.search(job_.question, limits);
  result_.work += result.work;
  result_.left = result.left;
  answered_ = result.bounds.settles(job_.question.threshold);
  done_ = answered_ || !sliced || job_.review || result_.work >= budget_ || stop.requested();

  if (answered_) {
    const auto lead = std::ranges::find(job_.leads, job_.question.position, &Lead::position);
    result.facts.push_back({.position = job_.question.position,
                            .bounds = result.bounds,
                            .move = result.move,
                            .work = result_.work + (lead == job_.leads.end() ? 0 : lead->work),
                            .witness = std::move(result.witness)});
  } else {
    result_.split = std::move(result.split);
  }
  if (!job_.review) note_leads(result.leads);
  for (const Fact& fact : result.facts) {
    if (fact.work < job_.costly && fact.position != job_.question.position) continue;
    costly_leads_.erase(fact.position);
    result_.facts.push_back(folded(game_, fact));
  }
  if (!sliced) return {};
  if (done_) result.marks.clear();
  return {.job = job_.id, .entries = std::move(result.entries), .marks = std::move(result.marks)};
}

void JobSearch::note_leads(const std::vector<Lead>& found) {
  std::unordered_map<Position, Work> latest;
  for (const Lead& lead : found) {
    if (lead.work >= job_.costly) costly_leads_[lead.position] = lead.work;
    latest[lead.position] = lead.work;
  }
  latest.insert(costly_leads_.begin(), costly_leads_.end());
  for (const Lead& lead : job_.leads) latest.emplace(lead.position, lead.work);
  leads_.clear();
  for (const auto& [position, work] : latest) leads_.push_back({position, work});
}

JobResult JobSearch::take_result() {
  for (const auto& [position, work] : costly_leads_) result_.leads.push_back({position, work});
  return std::move(result_);
}

void add_share(JobResult& whole, JobResult share) {
  // The guess at what is left comes from the thread that has seen the most.
  if (share.work >= whole.work / 2) whole.left = share.left;
  whole.work += share.work;
  if (!share.split.branches.empty()) whole.split = std::move(share.split);
  std::ranges::move(share.facts, std::back_inserter(whole.facts));
  std::ranges::move(share.leads, std::back_inserter(whole.leads));
}

// A long search gains far more from better bets than from the last part of its table.
SolverOptions for_a_guide(const Game& game, SolverOptions options) {
  constexpr std::size_t kTableFirst = 1024 * kMebibyte;
  if (options.memory <= kTableFirst || !game.guide_model().value_or(GuideModel{}).pays)
    return options;
  options.look_memory = (options.memory - kTableFirst) / 2;
  options.memory -= options.look_memory;
  return options;
}

SolverOptions for_rechecks(const Game& game, SolverOptions options) {
  const Engine own = options.engine == Engine::automatic ? game.usual_engine() : options.engine;
  options.engine = own == Engine::alpha_beta ? Engine::proof_number : Engine::alpha_beta;
  options.memory = std::max(kLeastMemory, options.memory / 8);
  return options;
}

}  // namespace firstmove::workers
