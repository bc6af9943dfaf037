using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>A place at which a program could start.</summary>
/// <param name="Owner">The method's type, or null among top-level statements.</param>
/// <param name="Name">The method's name, or null for the top-level statements themselves.</param>
sealed record Start(Source Source, TypeDeclarationSyntax Owner, string Name, bool IsStatic)
{
    /// <summary>The starts in a file. Without a function's name, they are its Main methods and top-level statements.</summary>
    public static IEnumerable<Start> FindIn(Source source, string function)
    {
        if (function == null && source.Statements.Any())
        {
            yield return new Start(source, null, null, true);
            yield break;
        }
        foreach (var local in source.Statements.Select(global => global.Statement).OfType<LocalFunctionStatementSyntax>())
        {
            if (IsFunction(local.Identifier.Text, local.ParameterList, function))
            {
                yield return new Start(source, null, local.Identifier.Text, true);
            }
        }
        foreach (var method in source.Root.DescendantNodes().OfType<MethodDeclarationSyntax>())
        {
            string name = method.Identifier.Text;
            bool isStatic = method.Modifiers.Any(SyntaxKind.StaticKeyword);
            bool matches = function == null ? name == "Main" && isStatic : IsFunction(name, method.ParameterList, function);
            if (matches && method.Parent is TypeDeclarationSyntax owner && (method.Body != null || method.ExpressionBody != null))
            {
                yield return new Start(source, owner, name, isStatic);
            }
        }
    }

    static bool IsFunction(string name, ParameterListSyntax list, string function) =>
        name.Replace("_", "").Equals(function.Replace("_", ""), StringComparison.OrdinalIgnoreCase)
        && list.Parameters.FirstOrDefault()?.Type?.ToString().TrimEnd('?') is "string" or "String" or "System.String"
        && list.Parameters.Skip(1).All(parameter => parameter.Default != null);

    /// <summary>Whether it needs no object, or one that can be made without arguments.</summary>
    public bool IsCallable()
    {
        if (IsStatic)
        {
            return true;
        }
        var constructors = Owner.Members.OfType<ConstructorDeclarationSyntax>().Where(member => !member.Modifiers.Any(SyntaxKind.StaticKeyword));
        var parameterLists = constructors.Select(member => member.ParameterList).Concat(Owner.ChildNodes().OfType<ParameterListSyntax>());
        return Owner is not InterfaceDeclarationSyntax
            && !Owner.Modifiers.Any(SyntaxKind.AbstractKeyword)
            && (!parameterLists.Any() || parameterLists.Any(list => list.Parameters.Count == 0));
    }

    /// <summary>The method as a student knows it, such as Seats.GameOfFlights.</summary>
    public string Title => Owner == null || Owner.Identifier.Text == Source.Wrapper ? Name : $"{Owner.Identifier.Text}.{Name}";
}
