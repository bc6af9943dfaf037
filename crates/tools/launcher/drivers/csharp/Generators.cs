using System.IO;
using System.Linq;
using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Diagnostics;

/// <summary>The source generators that come with .NET. One writes the body of a method that has [GeneratedRegex].</summary>
sealed class Generators : IAnalyzerAssemblyLoader
{
    /// <summary>Adds the code that they write.</summary>
    public static CSharpCompilation Run(CSharpCompilation compilation)
    {
        // They are slow to load, and complete only what is partial and has an attribute.
        var members = compilation.SyntaxTrees.SelectMany(tree => tree.GetRoot().DescendantNodes().OfType<MemberDeclarationSyntax>());
        if (!members.Any(member => member.AttributeLists.Any() && member.Modifiers.Any(SyntaxKind.PartialKeyword)))
        {
            return compilation;
        }
        string library = compilation.References.First().Display;
        string folder = Path.GetFullPath("../../analyzers/dotnet/cs", Path.GetDirectoryName(library));
        var generators = Directory.GetFiles(folder, "*.dll")
            .SelectMany(file => new AnalyzerFileReference(file, new Generators()).GetGenerators(LanguageNames.CSharp));
        CSharpGeneratorDriver.Create(generators, parseOptions: Source.Options)
            .RunGeneratorsAndUpdateCompilation(compilation, out Compilation completed, out _);
        return (CSharpCompilation)completed;
    }

    public void AddDependencyLocation(string path) { }

    public Assembly LoadFromPath(string path) => Assembly.LoadFrom(path);
}
