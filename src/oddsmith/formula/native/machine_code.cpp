#include "oddsmith/formula/native/machine_code.h"

#if !defined(__x86_64__) || defined(_WIN32)

namespace oddsmith::formula::native {

std::shared_ptr<MachineCode> MachineCode::for_selected_target() { return nullptr; }

}  // namespace oddsmith::formula::native

#else

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include <map>
#include <stdexcept>

#include "oddsmith/formula/native/registers.h"
#include "oddsmith/simd/targets.h"

namespace oddsmith::formula::native {
namespace {

using Kind = Step::Kind;

constexpr std::uint8_t vectors = 2;  // in one turn of a loop
static_assert(vectors * simd::stream_lanes <= padding);
constexpr std::size_t most_bytes = 1U << 20, usual_bytes_a_node = 64;

class X86Code final : public MachineCode, Emitter, Xbyak::CodeGenerator {
 public:
  explicit X86Code(bool is_wide)
      : CodeGenerator(Xbyak::DEFAULT_MAX_CODE_SIZE, Xbyak::AutoGrow), is_wide_(is_wide) {
    setDefaultJmpNEAR(true);
  }

  bool has_room_for(std::size_t nodes) const override {
    return getSize() + nodes * usual_bytes_a_node < most_bytes;
  }

  std::uint32_t add(const std::vector<Step>& of_one_vector) override {
    const std::vector<Step> steps = side_by_side(of_one_vector, vectors);
    steps_ = &steps;
    align(16);
    starts_.push_back(getSize());
    push(rbx);
    push(r12);
    push(rbp);
    mov(rbp, rsp);
    sub(rsp, INT32_MAX);
    const std::size_t frame_size_end = getSize();
    and_(rsp, -64);
    mov(file_, moving_file_);
    mov(rows_, ptr[bindings_ + offsetof(Bindings, memory)]);
    mov(counters_, ptr[bindings_ + offsetof(Bindings, counters)]);
    Xbyak::Label loop;
    L(loop);
    if (std::ranges::count(steps, Kind::count, &Step::kind) > 0) mark_real_lanes();
    const std::uint32_t slots = allocate(steps, is_wide_ ? 32 : 16, *this);
    rewrite(frame_size_end - sizeof(std::int32_t), slots * bytes(), sizeof(std::int32_t));
    CodeGenerator::add(moving_file_, vectors * bytes());
    CodeGenerator::add(first_, vectors * lanes());
    sub(left_, vectors * lanes());
    jg(loop);
    vzeroupper();
    leave();
    pop(r12);
    pop(rbx);
    ret();
    return static_cast<std::uint32_t>(starts_.size() - 1);
  }

  void seal() override {
    align(64);
    for (auto& [bits, label] : constants_) {
      L(label);
      for (std::uint32_t lane = 0; lane < lanes(); ++lane) dd(bits);
    }
    constants_.clear();
    readyRE();
    for (const std::size_t start : starts_) routines_.push_back(reinterpret_cast<Routine>(top_ + start));
  }

 private:
  std::uint32_t lanes() const { return is_wide_ ? 16 : 8; }
  std::uint32_t bytes() const { return lanes() * sizeof(float); }

  Xbyak::Ymm vector(std::uint32_t number) const {
    const auto index = static_cast<int>(number);
    return is_wide_ ? Xbyak::Ymm(index, Xbyak::Operand::ZMM, 512) : Xbyak::Ymm(index);
  }

  void mark_real_lanes() {
    mov(eax, vectors * lanes());
    cmp(left_, rax);
    cmovl(rax, left_);
    mov(real_lanes_, -1);
    bzhi(real_lanes_, real_lanes_, eax);
  }

  Xbyak::Address address(Place place, std::uint32_t lane = 0) {
    if (place.kind == Place::Kind::on_stack) return ptr[rsp + place.number * bytes() + lane * sizeof(float)];
    const Step& step = (*steps_)[place.number];
    if (step.kind == Kind::constant) return ptr[rip + constants_[step.detail]];
    return step.kind == Kind::scalar ? ptr[file_ + step.detail * sizeof(float)] : in_file(step, lane);
  }

  Xbyak::Address in_file(const Step& step, std::uint32_t lane = 0) {
    return ptr[moving_file_ + (step.detail + lane) * sizeof(float) + step.vector * bytes()];
  }

  Xbyak::Address column(const Step& step) {
    mov(rax, ptr[bindings_ + offsetof(Bindings, columns) + step.detail * sizeof(void*)]);
    return ptr[rax + first_ * sizeof(float) + step.vector * bytes()];
  }

  void load(std::uint32_t into, Place from) override { vmovaps(vector(into), address(from)); }
  void spill(std::uint32_t from, std::uint32_t slot) override {
    vmovaps(ptr[rsp + slot * bytes()], vector(from));
  }

  void perform(const Step& step, std::uint32_t result, const std::array<Place, 3>& operands) override {
    const Xbyak::Ymm out = vector(result), a = vector(operands[0].number), c = vector(operands[2].number);
    if (step.kind == Kind::store) {
      store(step.detail, operands[0], operands[1]);
    } else if (step.takes_apart(0)) {
      move_fours(step, operands[0], step.has_effect() ? vector(operands[1].number) : out);
    } else if (operands[1].kind == Place::Kind::in_register) {
      instruction(step, out, a, vector(operands[1].number), c);
    } else {
      instruction(step, out, a, address(operands[1]), c);
    }
  }

  void store(std::uint32_t offset, Place addresses, Place values) {
    for (std::uint32_t lane = 0; lane < lanes(); ++lane) {
      mov(eax, address(addresses, lane));
      mov(r12d, address(values, lane));
      mov(ptr[rows_ + rax * sizeof(float) + offset * sizeof(float)], r12d);
    }
  }

  void move_fours(const Step& step, Place addresses, const Xbyak::Ymm& all) {
    const Xbyak::Xmm first(all.getIdx());
    const Xbyak::Address four = ptr[(step.kind == Kind::from_records ? records_ : rows_) +
                                    rax * sizeof(float) + step.detail / 4 * sizeof(float)];
    for (std::uint8_t i = 0, fours = lanes() / 4; i < fours; ++i) {
      mov(eax, address(addresses, 4 * i + step.detail % 4));
      if (step.has_effect()) {
        i == 0 ? vmovups(four, first) : is_wide_ ? vextractf32x4(four, all, i) : vextractf128(four, all, i);
      } else {
        i == 0     ? vmovups(first, four)
        : is_wide_ ? vinsertf32x4(all, all, four, i)
                   : vinsertf128(all, all, four, i);
      }
    }
  }

  // AVX-512 compares into a register of bits, which is spread over the lanes again so that masks are like
  // values.
  void compare(const Xbyak::Ymm& out, const Xbyak::Ymm& a, const Xbyak::Operand& b, std::uint8_t predicate) {
    if (!is_wide_) return vcmpps(out, a, b, predicate);
    vcmpps(k1, a, b, predicate);
    vpmovm2d(out, k1);
  }

  void select(const Xbyak::Ymm& out, const Xbyak::Ymm& mask, const Xbyak::Operand& yes,
              const Xbyak::Ymm& no) {
    if (!is_wide_) return vblendvps(out, no, yes, mask);
    vpmovd2m(k1, mask);
    vblendmps(out | k1, no, yes);
  }

  void interleave(const Xbyak::Ymm& out, const Xbyak::Ymm& even, const Xbyak::Operand& odd) {
    if (!is_wide_) return vpblendd(out, even, odd, 0xaa);
    mov(eax, 0xaaaa);
    kmovw(k1, eax);
    vblendmps(out | k1, even, odd);
  }

  void count(const Xbyak::Ymm& mask, const Step& step) {
    if (is_wide_) {
      vpmovd2m(k1, mask);
      kmovw(eax, k1);
    } else {
      vmovmskps(eax, mask);
    }
    if (step.vector > 0) shl(eax, static_cast<int>(step.vector * lanes()));
    and_(eax, real_lanes_);
    popcnt(eax, eax);
    CodeGenerator::add(qword[counters_ + step.detail * sizeof(std::uint64_t)], rax);
  }

  void instruction(const Step& step, const Xbyak::Ymm& out, const Xbyak::Ymm& a, const Xbyak::Operand& b,
                   const Xbyak::Ymm& c) {
    constexpr std::uint8_t if_equal = 0x00, if_less = 0x11, if_at_most = 0x12, round_down = 0x09;
    const auto bits = static_cast<std::uint8_t>(step.detail);
    switch (step.kind) {
      case Kind::add: return vaddps(out, a, b);
      case Kind::subtract: return vsubps(out, a, b);
      case Kind::multiply: return vmulps(out, a, b);
      case Kind::divide: return vdivps(out, a, b);
      case Kind::lesser: return vminps(out, a, b);
      case Kind::greater: return vmaxps(out, a, b);
      case Kind::root: return vsqrtps(out, a);
      case Kind::floor: return is_wide_ ? vrndscaleps(out, a, round_down) : vroundps(out, a, round_down);
      case Kind::less: return compare(out, a, b, if_less);
      case Kind::at_most: return compare(out, a, b, if_at_most);
      case Kind::equal: return compare(out, a, b, if_equal);
      case Kind::select: return select(out, a, b, c);
      case Kind::both: return vandps(out, a, b);
      case Kind::without: return vandnps(out, a, b);
      case Kind::either: return vorps(out, a, b);
      case Kind::to_float: return vcvtdq2ps(out, a);
      case Kind::to_word: return vcvttps2dq(out, a);
      case Kind::add_words: return vpaddd(out, a, b);
      case Kind::multiply_words: return vpmulld(out, a, b);
      case Kind::shift_left: return vpsllvd(out, a, b);
      case Kind::shift_right: return vpsrlvd(out, a, b);
      case Kind::shift_left_by: return vpslld(out, a, bits);
      case Kind::shift_right_by: return vpsrld(out, a, bits);
      case Kind::multiply_even: return vpmuludq(out, a, b);
      case Kind::high_halves: return vpsrlq(out, a, 32);
      case Kind::interleave: return interleave(out, a, b);
      case Kind::lower_pairs: return vunpcklps(out, a, b);
      case Kind::upper_pairs: return vunpckhps(out, a, b);
      case Kind::input: return vmovups(out, column(step));
      case Kind::keep: return vmovaps(in_file(step), a);
      case Kind::output: return vmovups(column(step), a);
      case Kind::count: return count(a, step);
      default: throw std::logic_error("the step has no instruction of its own");
    }
  }

  // The arguments, as System V passes them. The loop moves along the file and the columns, and counts down.
  const Xbyak::Reg64 moving_file_ = rdi, bindings_ = rsi, records_ = rdx, first_ = rcx, left_ = r8;
  const Xbyak::Reg64 file_ = r10, rows_ = r11, counters_ = rbx;
  const Xbyak::Reg32 real_lanes_ = r9d;  // a bit for each that is not spare

  bool is_wide_;
  const std::vector<Step>* steps_ = nullptr;
  std::vector<std::size_t> starts_;
  std::map<std::uint32_t, Xbyak::Label> constants_;
};

// A hardened system may forbid it.
bool may_run_own_code() {
  try {
    Xbyak::CodeGenerator trial(Xbyak::DEFAULT_MAX_CODE_SIZE, Xbyak::DontSetProtectRWE);
    return trial.setProtectModeRE(false) && trial.setProtectModeRW(false);
  } catch (const Xbyak::Error&) {
    return false;
  }
}

}  // namespace

std::shared_ptr<MachineCode> MachineCode::for_selected_target() {
  static const bool is_allowed = may_run_own_code();
  const std::string target = simd::selected_target();
  if (!is_allowed || (target != "avx2" && !target.starts_with("avx512"))) return nullptr;
  return std::make_shared<X86Code>(target != "avx2");
}

}  // namespace oddsmith::formula::native

#endif
