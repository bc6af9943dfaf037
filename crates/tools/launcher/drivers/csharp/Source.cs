using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

/// <summary>One of a student's files, as the compiler's parser sees it.</summary>
sealed class Source
{
    /// <summary>The class that is put around methods which have none.</summary>
    public const string Wrapper = "GraderSubmission";

    static readonly Regex DirectiveLine = new(@"^[ \t]*#[:!](.*)", RegexOptions.Multiline);
    public static readonly CSharpParseOptions Options = new(LanguageVersion.Latest, preprocessorSymbols: new[] { "DEBUG", "TRACE" });

    public readonly string Path;
    /// <summary>What is compiled. It has the same line numbers as the file.</summary>
    public readonly CompilationUnitSyntax Root;
    /// <summary>What its lines such as `#:package Humanizer@2.14` say, with which it needs no project from .NET 10 on.</summary>
    public readonly List<string> Directives;

    public Source(string path)
    {
        Path = path;
        string text = File.ReadAllText(path);
        // Only the lines before the code count, since a string may hold a layout.
        string head = Regex.Match(text, @"\A(\s*(#[:!]|//).*)*").Value;
        Directives = DirectiveLine.Matches(head).Select(line => line.Groups[1].Value.Trim()).ToList();
        text = DirectiveLine.Replace(head, "") + text[head.Length..];
        Root = Parse(text, path).GetCompilationUnitRoot();
        if (HasMethodsWithoutClass())
        {
            int start = Root.Members[0].SpanStart;
            Root = Parse(text.Insert(start, $"class {Wrapper} {{ ") + "\n}", path).GetCompilationUnitRoot();
        }
    }

    public static SyntaxTree Parse(string text, string path) =>
        CSharpSyntaxTree.ParseText(SourceText.From(text, System.Text.Encoding.UTF8), Options, path);

    public IEnumerable<GlobalStatementSyntax> Statements => Root.Members.OfType<GlobalStatementSyntax>();

    public IEnumerable<BaseTypeDeclarationSyntax> Types =>
        Root.DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax).OfType<BaseTypeDeclarationSyntax>();

    /// <summary>Whether it has the name that an editor would give it, and so no course site has renamed it.</summary>
    public bool HasOwnName =>
        Types.Select(type => type.Identifier.Text).Append("Program").Contains(System.IO.Path.GetFileNameWithoutExtension(Path));

    /// <summary>The parser takes such methods for the local functions of top-level statements that do nothing.</summary>
    bool HasMethodsWithoutClass()
    {
        var statements = Statements.Select(global => global.Statement).ToList();
        return Root.Members.FirstOrDefault() is not (BaseTypeDeclarationSyntax { OpenBraceToken.IsMissing: true } or BaseNamespaceDeclarationSyntax)
            && statements.Any(statement => statement is LocalFunctionStatementSyntax)
            && statements.All(statement => statement is LocalFunctionStatementSyntax or EmptyStatementSyntax
                or LocalDeclarationStatementSyntax { Modifiers.Count: > 0 });
    }

    /// <summary>Whether its code names a type or an extension method of the other file.</summary>
    public bool Uses(Source other)
    {
        var names = Root.DescendantNodes().OfType<SimpleNameSyntax>().Select(name => name.Identifier.Text).ToHashSet();
        var extensions = other.Root.DescendantNodes().OfType<MethodDeclarationSyntax>()
            .Where(method => method.ParameterList.Parameters.Any(parameter => parameter.Modifiers.Any(SyntaxKind.ThisKeyword)));
        return other.Types.Any(type => names.Contains(type.Identifier.Text))
            || extensions.Any(method => names.Contains(method.Identifier.Text));
    }

    /// <summary>The full names of its types that are partial, or of those that are not.</summary>
    public IEnumerable<string> TypeNames(bool partial) =>
        Types.Where(type => type.Modifiers.Any(SyntaxKind.PartialKeyword) == partial).Select(FullName);

    /// <summary>The name by which the runtime knows a type.</summary>
    public static string FullName(SyntaxNode node) => node switch
    {
        BaseTypeDeclarationSyntax type => Prefix(type.Parent) + type.Identifier.Text,
        BaseNamespaceDeclarationSyntax space => Prefix(space.Parent) + space.Name,
        _ => "",
    };

    static string Prefix(SyntaxNode parent) => parent switch
    {
        BaseTypeDeclarationSyntax => FullName(parent) + "+",
        BaseNamespaceDeclarationSyntax => FullName(parent) + ".",
        _ => "",
    };
}
