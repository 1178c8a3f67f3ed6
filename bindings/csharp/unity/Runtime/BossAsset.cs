using System.Collections.Generic;
using UnityEngine;

namespace Bosskit
{
    /// <summary>An imported .boss file and those that it uses, so that a built game reads none from disk.</summary>
    public sealed class BossAsset : ScriptableObject
    {
        [SerializeField] private string mainPath = "";
        [SerializeField] private List<string> paths = new List<string>();
        [SerializeField] private List<string> texts = new List<string>();

        public void Store(string path, IReadOnlyDictionary<string, string> sources)
        {
            mainPath = path;
            paths = new List<string>(sources.Keys);
            texts = paths.ConvertAll(key => sources[key]);
        }

        /// <exception cref="CompileException">The text has errors.</exception>
        public BossProgram Compile(Explain explain = Explain.Nothing)
        {
            var options = new CompileOptions { Explain = explain };
            for (int i = 0; i < paths.Count; i++) options.Files[paths[i]] = texts[i];
            return BossProgram.Compile(options.Files[mainPath], mainPath, options);
        }
    }
}
