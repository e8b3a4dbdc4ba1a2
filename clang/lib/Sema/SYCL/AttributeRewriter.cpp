//===- AttributeRewriter.cpp - Kernel attributes as annotations -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "TokenFilter.h"
#include "clang/Basic/ParsedAttrInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/SYCL/Diagnostics.h"
#include "clang/Sema/SYCL/Marks.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace clang::scythe;

static constexpr auto Standard = AttributeCommonInfo::AS_CXX11;
static constexpr ParsedAttrInfo::Spelling KernelAttributes[] = {
    {Standard, "sycl::reqd_work_group_size"},
    {Standard, "sycl::reqd_sub_group_size"},
    {Standard, "sycl::work_group_size_hint"},
    {Standard, "sycl::vec_type_hint"},
    {Standard, "sycl::device_has"},
    {Standard, "cl::reqd_work_group_size"},
    {Standard, "cl::work_group_size_hint"},
    {Standard, "intel::reqd_sub_group_size"},
    // Promises by the user, which no result depends on.
    {Standard, "intel::kernel_args_restrict"},
    {Standard, "intel::max_work_group_size"},
    {Standard, "intel::min_work_groups_per_cu"},
    // __has_cpp_attribute asks a plugin without the scope.
    {Standard, "reqd_work_group_size"},
    {Standard, "reqd_sub_group_size"},
    {Standard, "work_group_size_hint"},
    {Standard, "vec_type_hint"},
    {Standard, "device_has"}};

namespace {

/// Answers __has_cpp_attribute, and refuses a use that escaped the rewriter,
/// such as one after `using sycl:`, which Clang would ignore.
struct KernelAttributeInfo : ParsedAttrInfo {
  KernelAttributeInfo() {
    Spellings = KernelAttributes;
    OptArgs = 15;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *,
                                   const ParsedAttr &Attribute) const override {
    Diagnoser(S.Diags, {})(Attribute.getLoc(), Diag::AttributeSpelling)
        << Attribute.getAttrName()->getName();
    return AttributeNotApplied;
  }
};

class AttributeRewriter {
public:
  explicit AttributeRewriter(Preprocessor &PP) : PP(PP) {}

  void operator()(Token &Current) {
    tok::TokenKind Kind = Current.getKind();
    if (Stage != Outside)
      rewriteInList(Current);
    else if (Kind == tok::l_square && Previous == tok::l_square)
      Stage = ExpectScope;
    else if (Kind != tok::l_square)
      trackPosition(Current);
    Previous = Kind;
  }

private:
  void trackPosition(const Token &Current);
  void rewriteInList(Token &Current);
  bool mayStartKernelAttribute() const;
  void release();
  void trackBrackets(const Token &Current, SmallVectorImpl<Token> &After);
  Token make(tok::TokenKind Kind, SourceLocation At) const;
  void insert(ArrayRef<Token> Tokens);

  /// What the position is once a parenthesis closes.
  enum class After : uint8_t { Type, Declaration };

  Preprocessor &PP;
  tok::TokenKind Previous = tok::unknown;
  /// Whether an attribute here would belong to a function's type.
  bool OnType = false;
  SmallVector<After> OpenParentheses;

  enum { Outside, ExpectScope, Holding, InAttribute } Stage = {};
  unsigned Depth = 0;
  /// The start of an attribute, up to its first argument. It can't be known
  /// what to make of a token before the next ones are there, so the parser gets
  /// commas meanwhile, which a list may have any number of.
  SmallVector<Token, 5> Held;
  bool TakesType = false;
};

} // namespace

static ParsedAttrInfoRegistry::Add<KernelAttributeInfo>
    Registration("scythe-kernel-attributes", "SYCL kernel attributes");

void AttributeRewriter::trackPosition(const Token &Current) {
  switch (Current.getKind()) {
  case tok::l_paren:
    // A GNU attribute leaves the position as it was.
    OpenParentheses.push_back(
        (Previous == tok::kw___attribute && !OnType) ||
                llvm::is_contained(
                    {tok::kw_operator, tok::kw_alignas, tok::kw_requires},
                    Previous)
            ? After::Declaration
            : After::Type);
    OnType = false;
    break;
  case tok::r_paren:
    OnType = !OpenParentheses.empty() &&
             OpenParentheses.pop_back_val() == After::Type;
    break;
  case tok::kw___attribute:
  case tok::kw_const:
  case tok::kw_constexpr:
  case tok::kw_mutable:
  case tok::kw_noexcept:
  case tok::kw_volatile:
  case tok::amp:
  case tok::ampamp:
    break;
  case tok::r_square:
    // The second bracket of `]]` is the first token that is outside again.
    OnType = OnType && Previous == tok::r_square;
    break;
  default:
    OnType = false;
  }
}

/// Whether \c Held is `SCOPE::NAME` of a kernel attribute, as far as it goes.
bool AttributeRewriter::mayStartKernelAttribute() const {
  std::string Text;
  for (const Token &Part : ArrayRef(Held).take_front(3)) {
    if (Part.is(tok::identifier))
      Text += Part.getIdentifierInfo()->getName();
    else
      Text += Part.is(tok::coloncolon) ? "::" : " ";
  }
  if (Held.size() == 1)
    Text += "::";
  return llvm::any_of(KernelAttributes, [&](const auto &Spelling) {
    StringRef Name = Spelling.NormalizedFullName;
    return Name.contains("::") &&
           (Held.size() < 3 ? Name.starts_with(Text) : Name == Text);
  });
}

Token AttributeRewriter::make(tok::TokenKind Kind, SourceLocation At) const {
  Token Result;
  Result.startToken();
  Result.setKind(Kind);
  Result.setLocation(At);
  if (Kind == tok::kw_sizeof)
    Result.setIdentifierInfo(PP.getIdentifierInfo("sizeof"));
  return Result;
}

void AttributeRewriter::insert(ArrayRef<Token> Tokens) {
  auto Copy = std::make_unique<Token[]>(Tokens.size());
  llvm::copy(Tokens, Copy.get());
  PP.EnterTokenStream(std::move(Copy), Tokens.size(),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

/// Gives the parser what was held, rewritten if it is a kernel attribute.
void AttributeRewriter::release() {
  SmallVector<Token> Result;
  ArrayRef<Token> Rest = Held;
  if (mayStartKernelAttribute()) {
    SourceLocation At = Held[2].getLocation();
    StringRef Name = Held[2].getIdentifierInfo()->getName();
    Token Annotation = make(tok::string_literal, At);
    PP.CreateString(("\"" + MarkPrefix + Name + "\"").str(), Annotation, At,
                    At);
    Held[0].setIdentifierInfo(PP.getIdentifierInfo("clang"));
    Held[2].setIdentifierInfo(
        PP.getIdentifierInfo(OnType ? "annotate_type" : "annotate"));
    Result = {Held[0], Held[1], Held[2], make(tok::l_paren, At), Annotation};
    Rest = Held.back();
    if (Held[3].isNot(tok::l_paren)) {
      Result.push_back(make(tok::r_paren, At));
    } else {
      ++Depth;
      if (Held[4].isNot(tok::r_paren))
        Result.push_back(make(tok::comma, At));
      TakesType = Name == "vec_type_hint";
      if (TakesType)
        Result.append({make(tok::kw_sizeof, At), make(tok::l_paren, At)});
    }
  }
  for (const Token &Next : Rest) {
    Result.push_back(Next);
    trackBrackets(Next, Result);
  }
  Held.clear();
  insert(Result);
}

void AttributeRewriter::trackBrackets(const Token &Current,
                                      SmallVectorImpl<Token> &After) {
  Stage = InAttribute;
  if (Current.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
    ++Depth;
  } else if (Current.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
    if (Depth == 0)
      Stage = Outside;
    else if (--Depth == 0 && std::exchange(TakesType, false))
      After.push_back(make(tok::r_paren, Current.getLocation()));
  } else if (Current.is(tok::comma) && Depth == 0) {
    Stage = ExpectScope;
  }
}

void AttributeRewriter::rewriteInList(Token &Current) {
  if (Stage != InAttribute && Current.isNot(tok::eof)) {
    Held.push_back(Current);
    bool IsCandidate = mayStartKernelAttribute();
    if (IsCandidate || Stage == Holding) {
      Stage = Holding;
      bool NeedsMore =
          Held.size() <= 3 || (Held.size() == 4 && Current.is(tok::l_paren));
      replaceToken(PP, Current, tok::comma);
      if (!IsCandidate || !NeedsMore)
        release();
      return;
    }
  }
  Held.clear();
  SmallVector<Token, 1> After;
  trackBrackets(Current, After);
  if (!After.empty())
    insert(After);
}

TokenFilter scythe::makeAttributeRewriter(Preprocessor &PP) {
  return AttributeRewriter(PP);
}
