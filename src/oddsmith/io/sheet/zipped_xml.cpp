#include "oddsmith/io/sheet/zipped_xml.h"

#include <expat.h>
#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <exception>
#include <stdexcept>

namespace oddsmith::io {
namespace {

class ElementWalk {
 public:
  explicit ElementWalk(const ZippedXml::Visit& visit) : visit_(visit) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), handler<&ElementWalk::start>, handler<&ElementWalk::end>);
    XML_SetCharacterDataHandler(parser_.get(), handler<&ElementWalk::add_text>);
  }

  // No text means that the part has ended. Returns whether all is well formed so far.
  bool take(std::string_view text) {
    const auto status = XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), text.empty());
    if (failure_) std::rethrow_exception(failure_);
    return status == XML_STATUS_OK;
  }

  const char* fault() const { return XML_ErrorString(XML_GetErrorCode(parser_.get())); }

 private:
  static constexpr std::size_t deepest = 1000;

  // An exception must not pass through Expat, which is C.
  template <auto step, class... Arguments>
  static void handler(void* self, Arguments... arguments) {
    ElementWalk& walk = *static_cast<ElementWalk*>(self);
    try {
      if (!walk.failure_) (walk.*step)(arguments...);
    } catch (...) {
      walk.failure_ = std::current_exception();
    }
  }

  static std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

  void start(const char* name, const char** attributes) {
    if (open_.size() > deepest) throw std::runtime_error("its XML is nested too deeply");
    XmlElement& element = open_.emplace_back();
    element.name = without_prefix(name);
    for (; *attributes != nullptr; attributes += 2)
      element.attributes.emplace_back(without_prefix(attributes[0]), attributes[1]);
  }

  void add_text(const char* text, int size) { open_.back().text.append(text, size); }

  void end(const char* /*name*/) {
    visit_(open_.back(), open_[open_.size() - 2].name);
    open_.pop_back();
  }

  const ZippedXml::Visit& visit_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate("UTF-8"), XML_ParserFree};
  std::vector<XmlElement> open_ = {{}};
  std::exception_ptr failure_;
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  const auto found =
      std::ranges::find_if(attributes, [&](const auto& each) { return each.first == attribute; });
  return found == attributes.end() ? "" : std::string_view(found->second);
}

ZippedXml::ZippedXml(std::string_view bytes) {
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* const opened = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (opened == nullptr) {
    zip_source_free(source);
    throw std::runtime_error("it is cut off, or no zip file");
  }
  zip_.reset(opened, zip_discard);
}

void ZippedXml::walk(const std::string& part, const Visit& visit) const {
  zip_stat_t claimed{};
  if (zip_stat(zip_.get(), part.c_str(), ZIP_FL_NOCASE, &claimed) != 0)
    throw std::runtime_error(fmt::format("it lacks {}", part));
  if (claimed.size > max_zipped_part_bytes)
    throw std::runtime_error("a part unpacks to over the limit of 1 GiB");

  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), claimed.index, 0),
                                                               zip_fclose);
  ElementWalk walk(visit);
  std::string piece(1 << 16, '\0');
  for (std::uint64_t left = claimed.size;;) {
    const zip_int64_t size = file ? zip_fread(file.get(), piece.data(), piece.size()) : -1;
    if (size < 0 || std::cmp_greater(size, left))
      throw std::runtime_error(fmt::format("{} is damaged", part));
    if (!walk.take({piece.data(), static_cast<std::size_t>(size)}))
      throw std::runtime_error(fmt::format("{} is damaged: {}", part, walk.fault()));
    if (size == 0) return;
    left -= size;
  }
}

}  // namespace oddsmith::io
