using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Bosskit
{
    /// <summary>Checks each .boss file as it is imported, and makes a <see cref="BossAsset"/> of it.</summary>
    [ScriptedImporter(1, "boss")]
    public sealed class BossImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            // A file with errors still gives an asset, so that scenes keep their references to it.
            var sources = new Dictionary<string, string> { [ctx.assetPath] = File.ReadAllText(ctx.assetPath) };
            BossAsset asset = ScriptableObject.CreateInstance<BossAsset>();
            asset.Store(ctx.assetPath, sources);
            try
            {
                FileReader reader = (string path, out byte[] bytes) => Read(ctx, path, out bytes);
                using (BossProgram program = BossProgram.Load(ctx.assetPath, new CompileOptions(), reader))
                {
                    asset.Store(ctx.assetPath, program.GetSources());
                    foreach (Diagnostic warning in program.Warnings) ctx.LogImportWarning(warning.ToString());
                }
            }
            catch (CompileException failure)
            {
                ctx.LogImportError(failure.Message);
            }
            ctx.AddObjectToAsset("boss", asset);
            ctx.SetMainObject(asset);
        }

        // Even a missing file is a dependency, since making it changes what `use` finds.
        private static bool Read(AssetImportContext ctx, string path, out byte[] bytes)
        {
            if (path != ctx.assetPath) ctx.DependsOnSourceAsset(path);
            bytes = File.Exists(path) ? File.ReadAllBytes(path) : Array.Empty<byte>();
            return File.Exists(path);
        }
    }
}
