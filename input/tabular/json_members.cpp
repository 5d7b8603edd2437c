#include "input/tabular/json_members.h"

#include <nlohmann/json.hpp>

#include "input/tabular/row_reader.h"
#include "input/text/text.h"

namespace firstmove::input {
namespace {

class Members final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit Members(const VisitMember& visit) : visit_(visit) {}

  bool null() override { return depth_ > 0; }
  bool boolean(bool value) override { return take(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return take(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return take(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return take(text); }
  bool string(string_t& value) override { return take(value); }
  bool binary(binary_t& /*value*/) override { return false; }

  bool start_object(std::size_t /*size*/) override {
    if (++depth_ == 2) in_input_ = name_ == "input";
    return true;
  }
  bool start_array(std::size_t /*size*/) override { return depth_++ > 0; }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    if (--depth_ == 1) in_input_ = false;
    return true;
  }

  bool key(string_t& name) override {
    if (reading()) name_.assign(in_input_ ? kInputPrefix : "").append(trimmed(name));
    return true;
  }

  bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  [[nodiscard]] bool reading() const { return depth_ == (in_input_ ? 2 : 1); }

  bool take(std::string_view value) {
    if (reading()) visit_(name_, trimmed(value));
    return depth_ > 0;
  }

  const VisitMember& visit_;
  std::string name_;
  int depth_ = 0;
  bool in_input_ = false;
};

}  // namespace

bool visit_members(std::string_view text, const VisitMember& visit) {
  Members members(visit);
  return nlohmann::json::sax_parse(text, &members);
}

}  // namespace firstmove::input
