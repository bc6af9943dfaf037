using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;

/// <summary>Compiles a program that begins at one start.</summary>
/// <param name="Name">The name of its assembly, which has to be that of its file.</param>
/// <param name="Project">The project that holds the start, or null.</param>
/// <param name="IsCall">Whether the start is a function to call, and not the program's own entry point.</param>
sealed record Builder(string Name, Start Start, Project Project, bool IsCall, List<MetadataReference> References)
{
    static readonly string[] ImplicitUsings =
        { "System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http", "System.Threading", "System.Threading.Tasks" };

    /// <summary>The members of Console that fail without a terminal. GraderRun.cs has a stand-in for each.</summary>
    static readonly HashSet<string> TerminalMembers = typeof(Grader.Terminal).GetMembers().Select(member => member.Name).ToHashSet();

    const string AmbiguousName = "CS0104";
    const string UnassignedVariable = "CS0165";

    /// <summary>Writes the program to a file. It returns the errors, of which there are none if it has.</summary>
    public List<Diagnostic> Build(List<Source> sources, string output)
    {
        string usings = string.Concat(ImplicitUsings.Select(name => $"global using {name};"));
        List<Diagnostic> errors = BuildWith(usings, sources, output);
        // An older program has no implicit usings, and its names may clash with theirs.
        return errors.Any(error => error.Id == AmbiguousName) ? BuildWith("", sources, output) : errors;
    }

    List<Diagnostic> BuildWith(string usings, List<Source> sources, string output)
    {
        // The top-level statements run only as far as the variables that the function needs.
        int statements = IsCall ? sources.Sum(source => source.Statements.Count()) : 0;
        for (int before = 0; ; before++)
        {
            var trees = sources.Select(source => WithCall(source, before)).Append(Source.Parse(usings + Preamble(sources), ""));
            List<Diagnostic> errors = Emit(Generators.Run(WithoutTerminal(Compile(trees, sources))), output);
            if (before >= statements || !errors.Any(error => error.Id == UnassignedVariable))
            {
                return errors;
            }
        }
    }

    /// <summary>The project's own usings, the files that it copies, and an entry point if that is needed.</summary>
    string Preamble(List<Source> sources)
    {
        string usings = string.Concat(Project?.Usings ?? new string[0]);
        // Visual Studio adds usings that nothing needs, some for namespaces that only .NET Framework or a package has.
        var unneeded = sources.SelectMany(source => source.Root.DescendantNodes().OfType<UsingDirectiveSyntax>())
            .Where(line => line.Alias == null && line.StaticKeyword == default && !line.ContainsDiagnostics)
            .Select(line => line.Name.ToString())
            .Where(name => name.StartsWith("System.") || name.StartsWith("Microsoft.") || Project != null);
        string namespaces = string.Concat(unneeded.Select(name => $"namespace {name} {{ }}"));
        string copied = string.Join(", ", (Project?.CopiedFiles() ?? new string[0]).Select(Quoted));
        string copy = copied == "" ? "" : $"[System.Runtime.CompilerServices.ModuleInitializer] internal static void Copy() => Grader.Run.CopyToOutput({copied});";
        string main = IsCall && Start.Owner != null ? $"static void Main() {{ {CallStatement()} }}" : "";
        return $"{usings} {namespaces} static class GraderEntry {{ {copy} {main} }}";
    }

    string CallStatement() => Start.Owner == null
        ? $"Grader.Run.CallFunction({Start.Name});"
        : $"Grader.Run.CallMethod({Quoted(Source.FullName(Start.Owner))}, {Quoted(Start.Name)});";

    static string Quoted(string text) => SymbolDisplay.FormatLiteral(text, quote: true);

    /// <summary>Top-level statements are always the entry point, so the call has to be among them.</summary>
    SyntaxTree WithCall(Source source, int statementsBefore)
    {
        var statements = source.Statements.ToList();
        if (!IsCall || statements.Count == 0)
        {
            return source.Root.SyntaxTree;
        }
        int position = statementsBefore == 0 ? statements[0].SpanStart : statements.Take(statementsBefore).Last().Span.End;
        return Source.Parse(source.Root.ToFullString().Insert(position, CallStatement()), source.Path);
    }

    CSharpCompilation Compile(IEnumerable<SyntaxTree> trees, List<Source> sources)
    {
        string mainType = sources.Any(source => source.Statements.Any()) ? null
            : IsCall ? "GraderEntry"
            : Source.FullName(Start.Owner).Replace('+', '.');
        var options = new CSharpCompilationOptions(
            OutputKind.ConsoleApplication, mainTypeName: mainType, optimizationLevel: OptimizationLevel.Release,
            allowUnsafe: true, warningLevel: 0, concurrentBuild: false);
        return CSharpCompilation.Create(Name, trees, References, options);
    }

    static CSharpCompilation WithoutTerminal(CSharpCompilation compilation)
    {
        foreach (SyntaxTree tree in compilation.SyntaxTrees)
        {
            SemanticModel model = compilation.GetSemanticModel(tree);
            var uses = new List<ExpressionSyntax>();
            foreach (var name in tree.GetRoot().DescendantNodes().OfType<IdentifierNameSyntax>())
            {
                if (TerminalMembers.Contains(name.Identifier.Text)
                    && model.GetSymbolInfo(name).Symbol?.ContainingType?.ToString() == "System.Console")
                {
                    uses.Add(name.Parent is MemberAccessExpressionSyntax access && access.Name == name ? access : name);
                }
            }
            SyntaxNode root = tree.GetRoot().ReplaceNodes(uses, (use, _) =>
                SyntaxFactory.ParseExpression("global::Grader.Terminal." + use.GetLastToken().Text).WithTriviaFrom(use));
            if (uses.Count > 0)
            {
                compilation = compilation.ReplaceSyntaxTree(tree, Source.Parse(root.ToFullString(), tree.FilePath));
            }
        }
        return compilation;
    }

    static List<Diagnostic> Emit(CSharpCompilation compilation, string output)
    {
        using FileStream file = File.Create(output);
        // With this, a crash gives its line.
        var options = new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded);
        return compilation.Emit(file, options: options).Diagnostics.Where(found => found.Severity == DiagnosticSeverity.Error).ToList();
    }
}
