using System;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;

/// <summary>Tells a student's mistake from what only a newer .NET, or a package from the network, would build.</summary>
static class Failure
{
    const string PreviewFeature = "CS8652";
    const int FirstVersionWithDirectives = 10;

    /// <summary>The driver's reply to the first error in a program. Its project may be null.</summary>
    public static string Reply(Diagnostic error, Source main, Project project)
    {
        var packages = main.Directives.Where(line => line.StartsWith("package ")).Select(line => line["package ".Length..])
            .Concat(project?.Packages ?? new string[0]).ToList();
        bool isInSyntax = error.Location.SourceTree?.GetDiagnostics().Any(found => found.Id == error.Id) == true;
        if (packages.Any() && !isInSyntax)
        {
            return $"needs package\nit asks for packages that are not fetched ({string.Join(", ", packages)}), "
                + $"and does not build without them: {error.GetMessage().Split(" (")[0]}";
        }
        int installed = Environment.Version.Major;
        int wanted = project?.Version ?? (main.Directives.Any() ? FirstVersionWithDirectives : 0);
        if (wanted > installed || error.Id == PreviewFeature)
        {
            return $"too old\nit is written for a newer .NET than {installed}; install a newer .NET SDK";
        }
        return "does not build\n" + Describe(error);
    }

    static string Describe(Diagnostic error)
    {
        string message = $"error {error.Id}: {error.GetMessage()}";
        FileLinePositionSpan place = error.Location.GetLineSpan();
        // Generated code is in no file.
        if (!File.Exists(place.Path))
        {
            return message;
        }
        string[] lines = File.ReadAllLines(place.Path);
        int number = Math.Min(place.StartLinePosition.Line + 1, lines.Length);
        return $"{place.Path}:{number}: {message}\n{lines[number - 1]}";
    }
}
