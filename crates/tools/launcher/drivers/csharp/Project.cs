using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Enumeration;
using System.Linq;
using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;

/// <summary>What a .csproj file says about its files and its needs.</summary>
sealed class Project
{
    public readonly string Folder;
    readonly XElement root = new("Project", new XAttribute("Sdk", ""));

    public Project(string path)
    {
        Folder = Path.GetDirectoryName(path);
        try
        {
            root = XElement.Parse(File.ReadAllText(path));
        }
        catch (XmlException)
        {
            // The defaults will do for nearly every project.
        }
    }

    /// <summary>Projects for .NET Framework have no SDK, and list every file.</summary>
    bool HasSdk => root.Attribute("Sdk") != null;

    /// <summary>Where Visual Studio would put the program.</summary>
    public string OutputFolder => Path.Combine(Folder, "bin", "Debug", HasSdk ? "net" : "");

    public IEnumerable<string> Packages => Values("PackageReference", "Include");

    public bool IsTests => Packages.Contains("Microsoft.NET.Test.Sdk");

    /// <summary>The oldest .NET that it is for, such as 8 for `net8.0`. It is 0 for those before .NET 5.</summary>
    public int Version =>
        Elements("TargetFramework").Concat(Elements("TargetFrameworks"))
            .SelectMany(list => Regex.Matches(list.Value, @"net([0-9]{1,3})\."))
            .Select(name => int.Parse(name.Groups[1].Value)).DefaultIfEmpty().Min();

    /// <summary>The class whose Main it starts at, if it names one.</summary>
    public string StartupObject => Elements("StartupObject").FirstOrDefault()?.Value;

    public IEnumerable<string> Usings => Elements("Using").Where(item => item.Attribute("Include") != null).Select(UsingLine);

    public bool Compiles(string path) =>
        (HasSdk && Holds(path) && !Lists("Compile", "Remove", path)) || Lists("Compile", "Include", path);

    public bool Holds(string path) => path.StartsWith(Folder + Path.DirectorySeparatorChar);

    public bool References(Project other) =>
        Values("ProjectReference", "Include").Any(path => Path.GetDirectoryName(FullPath(path)) == other.Folder);

    /// <summary>The patterns of the files that a build copies to the output, from the project's folder.</summary>
    public IEnumerable<string> CopiedFiles()
    {
        foreach (XElement item in root.Descendants())
        {
            XElement setting = item.Elements().FirstOrDefault(child => child.Name.LocalName == "CopyToOutputDirectory");
            string copy = setting?.Value ?? (string)item.Attribute("CopyToOutputDirectory") ?? "Never";
            string pattern = (string)item.Attribute("Update") ?? (string)item.Attribute("Include");
            if (copy != "Never" && pattern != null)
            {
                yield return Pattern(pattern);
            }
        }
    }

    static string UsingLine(XElement item)
    {
        string alias = item.Attribute("Alias") == null ? "" : item.Attribute("Alias").Value + " = ";
        string modifier = (bool?)item.Attribute("Static") == true ? "static " : "";
        return $"global using {modifier}{alias}{item.Attribute("Include").Value};";
    }

    bool Lists(string element, string attribute, string path) =>
        Values(element, attribute).Any(pattern =>
            FileSystemName.MatchesSimpleExpression(Pattern(FullPath(pattern)), path.Replace('\\', '/')));

    static string Pattern(string text) => text.Replace('\\', '/').Replace("**/", "*");

    string FullPath(string path) => Path.GetFullPath(path.Replace('\\', '/'), Folder);

    IEnumerable<string> Values(string element, string attribute) =>
        Elements(element).Attributes(attribute).SelectMany(list => list.Value.Split(';')).Select(Uri.UnescapeDataString);

    IEnumerable<XElement> Elements(string name) => root.Descendants().Where(element => element.Name.LocalName == name);
}
