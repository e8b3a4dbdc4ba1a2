//===- AttributeRewriter.cpp - Kernel attributes as annotations -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Basic/ParsedAttrInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/SYCL/KernelAttributes.h"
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

/// Sees each token once, just before the parser does.
class AttributeRewriter {
public:
  explicit AttributeRewriter(Preprocessor &PP) : PP(PP) {}

  void operator()(const Token &Next) {
    // The watcher's token is the very one that the parser is about to get.
    auto &Current = const_cast<Token &>(Next);
    if (Stage != Outside)
      rewriteInList(Current);
    else if (Current.is(tok::l_square) && Previous == tok::l_square)
      Stage = ExpectScope;
    else if (Current.isNot(tok::l_square))
      trackPosition(Current);
    Previous = Current.getKind();
  }

private:
  void trackPosition(const Token &Current);
  void rewriteInList(Token &Current);
  bool startsKernelAttribute(const Token &Scope) const;
  void rewriteName(Token &Name);
  void rename(Token &Identifier, StringRef Text);
  Token make(tok::TokenKind Kind, SourceLocation At) const;
  void insert(ArrayRef<Token> Tokens);

  /// What the position is once a parenthesis closes.
  enum class After : uint8_t { Type, Declaration };

  Preprocessor &PP;
  tok::TokenKind Previous = tok::unknown;
  /// Whether an attribute here would belong to a function's type.
  bool OnType = false;
  SmallVector<After> OpenParentheses;

  enum { Outside, ExpectScope, ExpectName, ExpectOpen, InAttribute } Stage = {};
  unsigned Depth = 0;
  /// Of the attribute that is being rewritten.
  Token Annotation = {};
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

/// The scope cannot be changed once the name has been seen, so this reads
/// ahead in the text.
bool AttributeRewriter::startsKernelAttribute(const Token &Scope) const {
  if (Scope.isNot(tok::identifier))
    return false;
  const SourceManager &Sources = PP.getSourceManager();
  std::string Name = Scope.getIdentifierInfo()->getName().str();
  std::optional<Token> Next = Lexer::findNextToken(
      Sources.getSpellingLoc(Scope.getLocation()), Sources, PP.getLangOpts());
  if (!Next || Next->isNot(tok::coloncolon))
    return false;
  Next = Lexer::findNextToken(Next->getLocation(), Sources, PP.getLangOpts());
  if (!Next || Next->isNot(tok::raw_identifier))
    return false;
  Name += "::" + Next->getRawIdentifier().str();
  return llvm::any_of(KernelAttributes, [&](const auto &Spelling) {
    return Name == Spelling.NormalizedFullName;
  });
}

void AttributeRewriter::rename(Token &Identifier, StringRef Text) {
  // A tentative parse has already stored a copy, which it may replay.
  bool IsStored = PP.IsPreviousCachedToken(Identifier);
  Identifier.setIdentifierInfo(PP.getIdentifierInfo(Text));
  if (IsStored)
    PP.ReplacePreviousCachedToken(Identifier);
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

/// Reads ahead in the text, since asking the preprocessor would upset it.
static bool isFollowedBy(const Preprocessor &PP, const Token &Current,
                         tok::TokenKind Kind) {
  const SourceManager &Sources = PP.getSourceManager();
  std::optional<Token> Next = Lexer::findNextToken(
      Sources.getSpellingLoc(Current.getLocation()), Sources, PP.getLangOpts());
  return Next && Next->is(Kind);
}

void AttributeRewriter::rewriteName(Token &Name) {
  SourceLocation At = Name.getLocation();
  StringRef Text = Name.getIdentifierInfo()->getName();
  TakesType = Text == "vec_type_hint";
  Annotation = make(tok::string_literal, At);
  PP.CreateString(("\"scythe." + Text + "\"").str(), Annotation, At, At);
  rename(Name, OnType ? "annotate_type" : "annotate");
  Stage = isFollowedBy(PP, Name, tok::l_paren) ? ExpectOpen : InAttribute;
  if (Stage == InAttribute)
    insert({make(tok::l_paren, At), Annotation, make(tok::r_paren, At)});
}

void AttributeRewriter::rewriteInList(Token &Current) {
  SourceLocation At = Current.getLocation();
  if (Stage == ExpectScope && startsKernelAttribute(Current)) {
    rename(Current, "clang");
    Stage = ExpectName;
    return;
  }
  if (Stage == ExpectName && Current.is(tok::coloncolon))
    return;
  if (Stage == ExpectName && Current.is(tok::identifier))
    return rewriteName(Current);
  if (Stage == ExpectOpen) {
    SmallVector<Token, 4> Lead = {Annotation};
    if (!isFollowedBy(PP, Current, tok::r_paren))
      Lead.push_back(make(tok::comma, At));
    if (TakesType)
      Lead.append({make(tok::kw_sizeof, At), make(tok::l_paren, At)});
    insert(Lead);
  }

  Stage = InAttribute;
  if (Current.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
    ++Depth;
  } else if (Current.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
    if (Depth == 0)
      Stage = Outside;
    else if (--Depth == 0 && std::exchange(TakesType, false))
      insert(make(tok::r_paren, At));
  } else if (Current.is(tok::comma) && Depth == 0) {
    Stage = ExpectScope;
  }
}

void scythe::rewriteKernelAttributes(Preprocessor &PP) {
  PP.setTokenWatcher(AttributeRewriter(PP));
}
